// Names that the language or a library relies on, though nothing in the project calls them.
import { posix } from "node:path";
import type { Codebase } from "../../analysis/codebase.ts";
import { supertypesWrittenAt } from "../../analysis/graphs.ts";
import { declaringTypeOf, isConstructor, overriddenBy } from "../../analysis/inheritance.ts";
import { familyOf } from "../../languages/catalog.ts";
import { isCalledBySyntax } from "../../languages/jvm/conventions.ts";
import { type Definition, Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definitionOf, instance } from "../../resolve/values.ts";
import { textAround } from "./occurrences.ts";
import type { Reading } from "./readings.ts";

const SPECIAL_MEMBERS: Record<string, RegExp> = {
  csharp: /^(?:Main|ToString|Equals|GetHashCode|Deconstruct|Get(?:Async)?Enumerator|GetAwaiter|Dispose(?:Async)?)$/,
  ecmascript: /^(?:constructor|prototype|__proto__|toString|toJSON|valueOf|then)$/,
  java: /^(?:main|toString|equals|hashCode|clone|finalize|serialVersionUID|(?:read|write)(?:Object|Resolve|Replace))$/,
  php: /^(?:__\w+|jsonSerialize)$/,
  python: /^__\w+__$/,
  ruby: /^(?:initialize(?:_copy|_dup|_clone)?|method_missing|respond_to_missing\?|to_(?:s|str|a|ary|hash|proc)|inspect|hash|eql\?|each|coerce|included|extended|prepended|inherited|const_missing)$/,
};
const TYPES_ALONE = new Set(["interface", "type", "object"]);
const SPECIAL_FUNCTIONS: Record<string, RegExp> = {
  c: /^main$/,
  go: /^(?:main|init)$/,
  python: /^__\w+__$/,
  rust: /^main$/,
};

/** Methods of Go's standard interfaces that the prelude has no use for, with their number of parameters. */
const GO_METHODS = new Map(
  Object.entries({
    As: 1, CloseNotify: 0, Format: 2, GoString: 0, Hijack: 0, Is: 1, MarshalBinary: 0, MarshalText: 0, MarshalXML: 2,
    Push: 2, ReadByte: 0, ReadFrom: 1, ReadRune: 0, RoundTrip: 1, Scan: 1, Unwrap: 0, UnmarshalBinary: 1,
    UnmarshalText: 1, UnmarshalXML: 2, WriteByte: 1, WriteString: 1, WriteTo: 1,
  }),
); // prettier-ignore

function fitsGoInterface({ family, members }: Resolver, method: Definition, type: Definition): boolean {
  const { name, parameters, file } = method;
  const isMet = ({ scope: { owner }, parameters: wanted }: Definition) =>
    owner?.kind === "interface" &&
    /^(?:go|fmt|io|json|http|sort|context|net)_/.test(owner.name) &&
    wanted.length === parameters.length &&
    owner.body!.definitions.every((each) => members.find(instance(type), each.name, "call", file) !== undefined);
  return (
    method.isCallable && (GO_METHODS.get(name) === parameters.length || family.prelude!.declarations(name).some(isMet))
  );
}

/** Why a definition cannot give up its name, or cannot take the one that it has in a plan. */
export function contractOn(
  codebase: Codebase,
  definition: Definition,
  readings: readonly Reading[],
): string | undefined {
  const resolver = codebase.resolverFor(definition.file)!;
  const { declarations, hierarchy } = resolver;
  const { name, file, kind, scope, start, end } = definition;
  const family = familyOf(file.language)!;
  const type = declaringTypeOf(codebase, definition);
  const isSpecial = type
    ? SPECIAL_MEMBERS[family]?.test(name) ||
      (isConstructor(codebase, definition) && !type.name.endsWith(name) && family !== "c")
    : scope.id === 0 && SPECIAL_FUNCTIONS[family]?.test(name);
  if (isSpecial || isCalledBySyntax(definition)) return `the language gives the name ${name} a meaning`;
  if (family === "ecmascript" && name === "new" && definition.is(Flag.declaration))
    return "it is a construct signature";
  if (!type || kind === "constructor") return undefined;
  if (family === "go")
    return fitsGoInterface(resolver, definition, type) ? `${name} belongs to a standard interface` : undefined;

  if (family === "rust") {
    const traits = scope.owner?.kind === "extension" ? supertypesWrittenAt(scope.owner, resolver).supertypes : [];
    const isForeign = traits.some(({ value }) => definitionOf(value)?.file.isOutside ?? true);
    return isForeign ? "it implements a trait from outside the project" : undefined;
  }
  const standard = hierarchy
    .ancestry(type)
    .order.find(
      (each) => each.file.isOutside && each.name !== "Object" && declarations.ownMembers(each, name).length > 0,
    );
  if (standard) return `it overrides ${standard.name}.${name}, which is outside the project`;
  const inside = readings.filter(
    ({ occurrence }) => occurrence.file === file && start <= occurrence.start && occurrence.start < end,
  );
  const head = inside[0]?.occurrence.text.slice(start, definition.nameStart) ?? "";
  const saysSo =
    definition.is(Flag.override) ||
    /@(?:Override|override)\b/.test(head) ||
    (family === "c" && /\)[^()]*\boverride\b/.test(definition.rawSignature)) ||
    inside.some(({ occurrence }) =>
      occurrence.expressions.some((each) => each.kind === "member" && each.operand.kind === "super"),
    );
  return saysSo && overriddenBy(codebase, definition).length === 0
    ? "it overrides something outside the project"
    : undefined;
}

/** Whether a group only describes what something else provides, as `declare` and a lone prototype do. */
export function isOnlyDeclared(
  codebase: Codebase,
  group: readonly Definition[],
  readings: readonly Reading[],
): boolean {
  const within = new Map(
    readings.flatMap(({ occurrence }) => occurrence.definitions.map((each) => [each, occurrence.within])),
  );
  const own = group.filter((each) => !each.isAlias);
  const isAmbient = (each: Definition) => {
    const isType = [each, declaringTypeOf(codebase, each)].some((some) => some && TYPES_ALONE.has(some.kind));
    if (within.get(each)?.augmentation) return true;
    if (within.get(each)?.ambient || /\.d\.[cm]?ts$/.test(each.file.path)) return !isType;
    return each.kind === "function" && each.is(Flag.declaration) && !each.hasOwner;
  };
  return own.length > 0 && own.every(isAmbient);
}

/** What else may use or provide a renamed definition's old name, out of our sight. */
export function unseenPartyTo(
  codebase: Codebase,
  definition: Definition,
  renamed: readonly Reading[],
): string | undefined {
  const { file, name, kind } = definition;
  const stem = posix.basename(file.path, ".rb").replaceAll("_", "");
  if (file.language === "ruby" && (kind === "class" || kind === "module") && stem === name.toLowerCase())
    return "an autoloader that finds it by its file's name";
  if (definition.kind !== "macro" || definition.file.language === "rust")
    return unseenSupertypeOf(codebase, definition);
  const isTested = ({ occurrence }: Reading) => /^\s*#\s*(?:el)?if/.test(textAround(occurrence, definition.name)[0]);
  const isConditional = renamed.some(({ occurrence }) => occurrence.within.conditional);
  // An include guard is tested once and defined once.
  const isGuard = renamed.length === 2 && /_H(?:PP|H)?_*$/.test(definition.name);
  return !isGuard && (isConditional || renamed.some(isTested)) ? "the build or a system header" : undefined;
}

/** A supertype whose members cannot be seen, and which may have this one. */
function unseenSupertypeOf(codebase: Codebase, definition: Definition): string | undefined {
  const type = declaringTypeOf(codebase, definition);
  if (!type || definition.is(Flag.private) || /^[#@~]/.test(definition.name) || definition.kind === "constructor")
    return undefined;
  const { file } = definition;
  if (
    file.language === "rust" ||
    (file.language === "go" && (!definition.is(Flag.exported) || type.kind === "interface"))
  )
    return undefined;
  if (file.language === "java" && (!definition.isCallable || definition.is(Flag.static))) return undefined;
  const { hierarchy, inference } = codebase.resolverFor(file)!;
  const { opaque, order } = hierarchy.ancestry(type);
  const expected = type.kind === "object" ? inference.expectedOf(type) : undefined;
  const unseen =
    opaque ?? (expected?.is === "outside" || (expected?.is === "unknown" && type.context) ? expected : undefined);
  if (unseen) return unseen.is === "outside" ? unseen.name : "a type that is unknown";
  // A prelude lists only some of a standard type's members.
  return order.find(
    (each) => each.file.isOutside && !/^(?:Object|object|Generic|Protocol|Record|Enum)$/.test(each.name),
  )?.name;
}
