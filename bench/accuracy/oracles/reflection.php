<?php
// What PHP's reflection makes certain about a folder's calls, imports and supertypes, as JSON.
//   php reflection.php ROOT    (needs Debian's php-cli and php-parser, and the corpus's dependencies)
require 'PhpParser/autoload.php';

use PhpParser\{Node, NodeFinder, NodeTraverser, ParserFactory};
use PhpParser\Node\{Expr, Name, Stmt};
use PhpParser\NodeVisitor\{NameResolver, ParentConnectingVisitor};

error_reporting(E_ERROR);
$root = realpath($argv[1]) . '/';
$parser = (new ParserFactory())->create(ParserFactory::PREFER_PHP7);
$trees = $homes = [];

function all($nodes, string $class): array { return (new NodeFinder())->findInstanceOf($nodes, $class); }

foreach (new RecursiveIteratorIterator(new RecursiveDirectoryIterator($root)) as $path => $entry) {
    if (!str_ends_with($path, '.php') || $entry->isLink()) continue;
    $traverser = new NodeTraverser();
    $traverser->addVisitor(new NameResolver());
    $traverser->addVisitor(new ParentConnectingVisitor());
    $trees[$path] = $traverser->traverse($parser->parse(file_get_contents($path)));
    foreach (all($trees[$path], Stmt\ClassLike::class) as $class) $homes[(string) $class->namespacedName] = $path;
}
ksort($trees);
spl_autoload_register(function ($name) use ($homes) {
    $path = $homes[$name] ?? stream_resolve_include_path(strtr($name, '\\', '/') . '.php');
    if ($path) require_once $path;
});

function classNamed(string $name): ?ReflectionClass {
    try { return new ReflectionClass($name); } catch (Throwable) { return null; }
}

function around(Node $node, string $class): ?Node {
    do $node = $node->getAttribute('parent'); while ($node && !$node instanceof $class);
    return $node;
}

function classAt(Name $name): ?ReflectionClass {
    if (!$name->isSpecialClassName()) return classNamed($name);
    $own = classNamed((string) around($name, Stmt\ClassLike::class)?->namespacedName);
    return $name->toLowerString() === 'parent' ? ($own?->getParentClass() ?: null) : $own;
}

function classOfType(?ReflectionType $type, ReflectionClass $declaring, ReflectionClass $receiver): ?ReflectionClass {
    if (!$type instanceof ReflectionNamedType) return null;
    return match ($type->getName()) { 'self' => $declaring, 'static' => $receiver, default => classNamed($type->getName()) };
}

/** Null for a receiver that the function tests with instanceof, since its declared type is then not all that is known. */
function classOf(Node $value, int $depth = 0): ?ReflectionClass {
    if ($value instanceof Name) return classAt($value);
    if ($value instanceof Expr\New_) return $value->class instanceof Name ? classAt($value->class) : null;
    if ($depth > 10 || !$function = around($value, Node\FunctionLike::class)) return null;
    $name = $value->name ?? null;
    foreach (all($function, Expr\Instanceof_::class) as $test) {
        if ($test->expr->getType() === $value->getType() && spelled($test->expr->name ?? null) === spelled($name)) return null;
    }
    if ($value instanceof Expr\Variable) return classOfVariable($value, $function, $depth);
    if ($value instanceof Expr\PropertyFetch && $name instanceof Node\Identifier) {
        $owner = classOf($value->var, $depth + 1);
        $property = $owner?->hasProperty($name) ? $owner->getProperty($name) : null;
        return $property ? classOfType($property->getType(), $property->getDeclaringClass(), $owner) : null;
    }
    [$method, $owner] = methodOf($value, $depth + 1);
    return $method ? classOfType($method->getReturnType(), $method->getDeclaringClass(), $owner) : null;
}

function spelled($name): string { return is_string($name) || $name instanceof Stringable ? (string) $name : ''; }

/** `$this`, a typed parameter that is never assigned, or a variable that is written once. */
function classOfVariable(Expr\Variable $variable, Node $function, int $depth): ?ReflectionClass {
    if ($variable->name === 'this') return classNamed((string) around($variable, Stmt\ClassLike::class)?->namespacedName);
    $writes = array_values(array_filter(all($function, Expr\Variable::class), function ($each) use ($variable) {
        $parent = $each->getAttribute('parent');
        $isTarget = ($parent->var ?? null) === $each && preg_match('/Assign|Param|Catch|Static/', $parent->getType());
        return $each->name === $variable->name && ($isTarget || $parent instanceof Expr\ArrayItem || $parent instanceof Stmt\Foreach_);
    }));
    $write = count($writes) === 1 ? $writes[0]->getAttribute('parent') : null;
    if ($write instanceof Expr\Assign) return classOf($write->expr, $depth + 1);
    $type = $write instanceof Node\Param && !$write->variadic ? ($write->type->type ?? $write->type) : null;
    return $type instanceof Name ? classAt($type) : null;
}

function methodOf(Node $call, int $depth = 0): array {
    $isMethodCall = $call instanceof Expr\MethodCall || $call instanceof Expr\NullsafeMethodCall || $call instanceof Expr\StaticCall;
    $owner = $isMethodCall && $call->name instanceof Node\Identifier ? classOf($call->var ?? $call->class, $depth) : null;
    return [$owner?->hasMethod($call->name) ? $owner->getMethod($call->name) : null, $owner];
}

/** No target for what lies outside the root. */
function targets(?Reflector ...$definitions): array {
    global $root;
    $inside = array_filter($definitions, fn ($each) => $each && str_starts_with($each->getFileName(), $root));
    return array_values(array_map(fn ($each) => [
        'file' => substr($each->getFileName(), strlen($root)), 'line' => $each->getStartLine(), 'name' => $each->getShortName(),
    ], $inside));
}

$truth = ['files' => [], 'calls' => [], 'imports' => [], 'inherits' => []];
foreach ($trees as $path => $tree) {
    $file = substr($path, strlen($root));
    $truth['files'][$file] = sha1_file($path);
    foreach (all($tree, Expr\CallLike::class) as $call) {
        $named = $call instanceof Expr\New_ ? $call->class : $call->name;
        $class = $call instanceof Expr\New_ && $named instanceof Name ? classAt($named) : null;
        $isBuiltin = $call instanceof Expr\FuncCall && $named instanceof Name && function_exists($named);
        $reached = $class ? [$class, $class->getConstructor()] : [$isBuiltin ? new ReflectionFunction("$named") : methodOf($call)[0]];
        if (!$reached[0] || $call->isFirstClassCallable()) continue;
        $line = $named->getStartLine();
        $truth['calls'][] = ['file' => $file, 'line' => $line, 'startLine' => $line, 'name' => $reached[0]->getShortName(), 'targets' => targets(...$reached)];
    }
    foreach (all($tree, Stmt\UseUse::class) as $use) {
        $group = $use->getAttribute('parent');
        $class = classNamed(isset($group->prefix) ? "$group->prefix\\$use->name" : $use->name);
        if ($class) $truth['imports'][] = ['file' => $file, 'line' => $group->getStartLine(), 'targets' => array_column(targets($class), 'file')];
    }
    foreach (all($tree, Stmt\ClassLike::class) as $class) {
        $extended = is_array($class->extends ?? []) ? $class->extends ?? [] : [$class->extends];
        foreach (array_merge($extended, $class->implements ?? [], ...array_column($class->getTraitUses(), 'traits')) as $base) {
            if (!$class->name || !classNamed($base)) continue;
            $site = ['file' => $file, 'line' => $class->name->getStartLine(), 'name' => "$class->name", 'baseName' => $base->getLast()];
            $truth['inherits'][] = $site + ['targets' => targets(classNamed($base))];
        }
    }
}
echo json_encode($truth);
