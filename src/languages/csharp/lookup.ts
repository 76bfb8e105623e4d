// What a name or a member means in C#.
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules, Use } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, defined, definitionOf, outside } from "../../resolve/values.ts";
import type { Arity, Level, Namespaces } from "./namespaces.ts";
import { KEYWORD_TYPES } from "./standard.ts";

const isType = (each: Definition) => each.hasMembers || each.kind === "typeParameter";

/** An explicit implementation of an interface's member has no name in its own class. */
function fits(definition: Definition, use: Use): boolean {
  if (isType(definition)) return use !== "call";
  if (definition.kind === "constructor" || definition.kind === "namespace") return false;
  return use !== "type" && !(definition.isCallable && definition.is(Flag.hidden));
}

const isInHeader = (each: Definition) =>
  each.kind === "typeParameter" || each.kind === "parameter" || each.form === "component";

/** Where a type's members start to be in scope: its list of bases does not see them. */
const startOfBody = (body: Scope) => body.definitions.find((each) => each.name && !isInHeader(each))?.start ?? body.end;

const aritiesIn = (file: SourceFile) =>
  new Map(file.expressions(["generic"]).map((generic) => [generic.operand.id, generic.arguments.length || undefined]));

export function lookupRules(resolver: Resolver, namespaces: Namespaces) {
  const { declarations, evaluator, family, hierarchy, members, types, variables } = resolver;
  const arities = cached(aritiesIn);
  const bodyStartOf = cached(startOfBody);

  const arityOf = (name: Expression): Arity => (name.is(Flag.variadic) ? arities(name.file).get(name.id) : 0);

  function inPrelude(name: string, arity: Arity): Value | undefined {
    const type = family.prelude!.top.named(name).find((each) => namespaces.hasArity(each, arity));
    return type && defined([type]);
  }

  /** What is private to a type is seen only from inside it. */
  function isAccessible(member: Definition, from: Scope): boolean {
    if (!member.is(Flag.private | Flag.protected) || member.file.isOutside || !member.parent) return true;
    const home = declarations.canonical(member.parent);
    if (member.is(Flag.internal)) return true;
    for (let owner = from.enclosing; owner; owner = owner.parent) {
      const distance = owner.hasMembers ? hierarchy.distance(declarations.canonical(owner), home) : undefined;
      if (distance === 0 || (distance !== undefined && member.is(Flag.protected))) return true;
    }
    return false;
  }

  /** Those of some members that a name can mean. A class has the members of its interfaces only by declaring them. */
  function usable(found: Value | undefined, name: Expression): Value | undefined {
    if (found?.is !== "defined") return found;
    const arity = arityOf(name);
    const own = definitionOf(found.receiver);
    const definitions = found.definitions.filter(
      (each) =>
        (isType(each) ? namespaces.hasArity(each, arity) : arity === 0 || namespaces.hasArity(each, undefined)) &&
        !(each.parent?.kind === "interface" && !each.file.isOutside && own && own.kind !== "interface") &&
        isAccessible(each, name.scope),
    );
    if (definitions.length === 0) return undefined;
    if (definitions[0]!.hasMembers) return { ...found, definitions: [declarations.canonical(definitions[0]!)] };
    return definitions.length === found.definitions.length ? found : { ...found, definitions };
  }

  function inType(type: Definition, name: Expression, use: Use): Value | undefined {
    const named = type.body!.named(name.name);
    const home = declarations.canonical(type);
    // Each part of a partial type repeats its type parameters.
    if (named[0]?.kind === "typeParameter") return defined([home.body!.named(name.name)[0] ?? named[0]]);
    if (named[0]?.kind === "parameter" && use !== "type" && (named.length === 1 || name.start < named[1]!.end))
      return defined([named[0]]);
    if (!type.name || (use === "type" && name.start < bodyStartOf(type.body!))) return undefined;
    return usable(members.find(types.selfOf(home), name.name, use, name.file), name);
  }

  function inScopes(name: Expression, use: Use): Value | undefined {
    for (let scope: Scope | undefined = name.scope; scope; scope = scope.parent) {
      if (scope.owner?.hasMembers) {
        // The items of a tuple or of an anonymous object are not in scope.
        const found = scope.owner.name || scope.owner.kind === "extension" ? inType(scope.owner, name, use) : undefined;
        if (found) return found;
      } else {
        const isLocal = (each: Definition) => each.isVariable || each.isCallable || each.kind === "typeParameter";
        const locals = scope.named(name.name).filter((each) => isLocal(each) && fits(each, use));
        // Sibling statements may each declare a pattern's variable.
        if (locals.length > 0)
          return defined([locals.findLast((each) => each.isVariable && each.nameStart <= name.start) ?? locals[0]!]);
      }
    }
    return undefined;
  }

  function throughUsings(
    { aliases, opened, statics }: Level,
    name: Expression,
    use: Use,
    spelled: string,
  ): Value | undefined {
    const arity = arityOf(name);
    const type =
      use === "call"
        ? undefined
        : ((arity === 0 ? aliases.get(spelled)?.() : undefined) ??
          namespaces.typeIn(opened, spelled, arity, name.file));
    if (type) return type;
    const found = statics.flatMap((source) => {
      const owner = source();
      return (owner.is === "defined" && usable(members.find(owner, spelled, use, name.file), name)) || [];
    });
    return found.length > 1
      ? defined(found.flatMap((each) => (each.is === "defined" ? each.definitions : [])))
      : found[0];
  }

  function inNamespaces(name: Expression, use: Use, spelled = name.name): Value | undefined {
    const levels = namespaces.levelsAt(name.scope);
    // A using directive does not see its neighbours.
    const seesUsings = !name.is(Flag.imported | Flag.exported) && !isInUsing(name);
    for (const level of name.is(Flag.exported) ? levels.slice(-1) : levels) {
      const own = use === "call" ? undefined : namespaces.typeIn([level.key], spelled, arityOf(name), name.file);
      const found = own ?? (seesUsings ? throughUsings(level, name, use, spelled) : undefined);
      if (found) return found;
    }
    return undefined;
  }

  const isInUsing = ({ scope, start }: Expression) =>
    scope.wildcards.some((each) => each.start <= start && start < each.end);

  /** The `B` of `new A { B = 1 }`. */
  function initialized(name: Expression): Value {
    const holder = name.scope.named("{").findLast(({ start, end }) => start <= name.start && name.start < end);
    return holder ? members.of(variables.contentOf(holder), name.name, "value", name.file) : UNKNOWN;
  }

  function lookup(name: Expression, use: Use): Value {
    const keyword = KEYWORD_TYPES.get(name.name);
    if (keyword) return inPrelude(keyword, 0)!;
    if (name.is(Flag.constant)) return initialized(name);
    const attribute = name.is(Flag.decorated) ? inNamespaces(name, use, `${name.name}Attribute`) : undefined;
    const found = attribute ?? (name.is(Flag.exported) ? undefined : inScopes(name, use)) ?? inNamespaces(name, use);
    if (found || name.name === "dynamic") return found ?? UNKNOWN;
    return (use !== "call" && inPrelude(name.name, arityOf(name))) || outside(name.name, use === "call");
  }

  /** A namespace has no value of its own: `a.b` counts as outside until a member of it turns out to be the project's. */
  function inQualifier(member: Expression): Value | undefined {
    const { operand, name, scope, file } = member;
    const qualifier = operand.kind === "name" || operand.kind === "member" ? evaluator.denote(operand) : undefined;
    if (qualifier?.is !== "outside") return undefined;
    const keys = namespaces.keysFor(qualifier.name, scope);
    const spellings = member.is(Flag.decorated) ? [`${name}Attribute`, name] : [name];
    const found = keys.flatMap((key) =>
      spellings.flatMap((each) => namespaces.typeIn([key], each, arityOf(member), file) ?? []),
    );
    return found[0] ?? (/^System\b/.test(qualifier.name) ? inPrelude(name, arityOf(member)) : undefined);
  }

  function lookupMember(member: Expression, use: Use, standard: () => Value): Value {
    return (use !== "call" && inQualifier(member)) || (usable(standard(), member) ?? UNKNOWN);
  }

  return { fits, lookup, lookupMember } satisfies Partial<Rules>;
}
