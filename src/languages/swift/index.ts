import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { type Callee, noCallee } from "../../resolve/calls.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import {
  UNKNOWN, type Value, defined, definitionOf, instance, mayHoldProjectValues, outside,
} from "../../resolve/values.ts"; // prettier-ignore
import { isLabel, labelOf, withoutLabel } from "../labels.ts";
import { Context, isLeadingDot, typeOfValue } from "./context.ts";
import { Extensions, extensionAround, isFunction } from "./extensions.ts";
import { Modules } from "./modules.ts";
import { Overloads, matchArguments } from "./overloads.ts";
import { Scopes } from "./scopes.ts";

export const prelude = "swift/prelude.swift.txt";

const isCase = (definition: Definition | undefined) => definition?.form === "case";
const isTypeName = (name: string) => /(?:^|\.)\p{Lu}\w*$/u.test(name);

export function createRules(resolver: Resolver): Rules {
  const { calls, declarations, evaluator, hierarchy, members, types } = resolver;
  const modules = new Modules(resolver);
  const extensions = new Extensions(resolver, modules);
  const overloads = new Overloads(resolver);
  const scopes = new Scopes(resolver, modules);
  const context = new Context(resolver);

  /** What a pattern such as `.some(let a)` takes out of a value. */
  function payload({ operand, arguments: [pattern] }: Expression): Value {
    const named = pattern && evaluator.denote(pattern);
    const held = named?.is === "defined" && isCase(named.definitions[0]) ? named.definitions[0]!.value : undefined;
    const value = evaluator.evaluate(operand);
    if (!held) return pattern?.name === "some" ? { is: "tuple", type: "Tuple", items: [value] } : UNKNOWN;
    return value.is === "instance" ? types.substitute(evaluator.evaluate(held), value.bound) : evaluator.evaluate(held);
  }

  /** The value of a call that runs no function of the project's: an enum's case, or a type from outside. */
  function created(call: Expression): Value | undefined {
    const { operand } = call;
    const named = evaluator.denote(operand.kind === "generic" ? operand.operand : operand);
    if (named.is === "defined" && isCase(named.definitions[0])) return evaluator.evaluate(operand);
    if (operand.name === "init" && operand.kind === "member")
      return types.apply(evaluator.evaluate(operand.operand), []);
    if (operand.kind === "literal") return named;
    if (named.is !== "outside" || !isTypeName(named.name)) return undefined;
    if (named.name === "Optional" && call.arguments[0]) return evaluator.evaluate(call.arguments[0]);
    const isHanded = call.arguments.some((each) => mayHoldProjectValues(evaluator.evaluate(each)));
    return outside(named.name, isHanded || operand.kind === "generic");
  }

  /** An initialiser that an extension gives to a type from outside. */
  function addedInitialiser(call: Expression): Callee | undefined {
    const type = evaluator.denote(call.operand);
    const isForeign = type.is === "outside" ? isTypeName(type.name) : definitionOf(type)?.file.isOutside;
    const found = isForeign && members.find(type, "init", "call", call.file);
    const callee = noCallee();
    if (found && found.is === "defined") calls.add(callee, found, call);
    return callee.resolved.length + callee.ambiguous.length > 0 ? callee : undefined;
  }

  /** A type from outside may have its own overload, unless a label or the arguments' types show that ours is meant. */
  const isInDoubt = (target: Definition, call: Expression) =>
    extensions.foreignOwnerOf(target) !== undefined &&
    call.arguments.every((each) => labelOf(each) === undefined) &&
    overloads.costsOf(target, defined([target]), call).some((cost) => cost !== 0);

  /**
   * No written function has the call's labels. What is meant is generated or comes from outside; where it cannot, the call
   * is out of date and each of them is possible.
   */
  function withoutFit(callee: Callee, call: Expression): Callee {
    const isClosed = (type: Definition) => !type.file.isOutside && !hierarchy.ancestry(type).opaque;
    if (callee.creates) {
      const written = callee.creates.filter(isClosed).flatMap(({ body }) => body?.named("init") ?? []);
      const isInherited = callee.creates.some((type) => hierarchy.supertypesOf(type).length > 0);
      return {
        ...callee,
        resolved: callee.creates.filter(({ file }) => !file.isOutside),
        ambiguous: isInherited ? [] : written,
      };
    }
    const named = evaluator.denote(call.operand);
    const functions = named.is === "defined" ? named.definitions.filter((each) => isFunction(each) && each.name) : [];
    if (named.is !== "defined" || functions.length === 0) return callee;
    const type = definitionOf(named.receiver);
    const isOutOfDate = named.receiver ? type !== undefined && isClosed(type) : true;
    const ours = functions.filter(({ file }) => !file.isOutside);
    return isOutOfDate ? { ...callee, ambiguous: ours } : { ...callee, outside: [functions[0]!.name] };
  }

  return {
    implicitSelf: true,
    hasExtensions: true,
    inheritsOverloads: true,
    overloads: "best",
    constructorName: "init",
    callOperator: "callAsFunction",
    unwrap: { element: [["element"], ["makeIterator", "next"]], index: [["subscript"]] },

    module: (specifier) => modules.imported(specifier),
    importedFiles: ({ expression }) => modules.filesOf(expression),
    namespaceOf: (file) => (file.isOutside ? undefined : modules.keyOf(file)),
    // `extraName` looks through all the modules that a file sees at once.
    visibleFrom: () => [],
    preludeName: (name) => /^Swift\.(\w+)$/.exec(name)?.[1],

    fits: (each, use) => use !== "type" || !(each.isVariable || each.isCallable),
    extraName: (scope, name, use) =>
      scope.id === 0 ? scopes.inFile(scope.file, name, use) : extensions.nameIn(scope, name, use),
    lookup(name, use, standard) {
      if (isLabel(name)) return context.label(name);
      return /^\$\d+$/.test(name.name) ? context.shorthandParameter(name) : scopes.lookup(name, use, standard);
    },
    member(receiver, name, use, from, standard) {
      if (receiver.is === "namespace") return scopes.topLevel(name, use, from, [receiver.key]);
      const isPlain = receiver.is === "instance" || receiver.is === "outside" || definitionOf(receiver)?.hasMembers;
      const found = isPlain ? extensions.member(receiver, name, use, from, standard()) : standard();
      const isOptional = !found && receiver.is === "instance" && !receiver.isSelf && /^(?:flatM|m)ap$/.test(name);
      return isOptional && !hierarchy.ancestry(receiver.type).opaque
        ? members.find(types.builtin("$Optional", [receiver]), name, use, from)
        : found;
    },

    evaluate(expression, standard) {
      const { kind, name } = expression;
      if (isLeadingDot(expression)) return context.typeExpectedAt(expression);
      if (kind === "self" && name === "type") return typeOfValue(standard());
      if (kind === "unwrap" && name === "payload") return payload(expression);
      return (kind === "call" && created(expression)) || standard();
    },
    applyType: (base, [wrapped], standard) =>
      (base.is === "outside" && base.name === "Optional" && wrapped) || standard(),
    read(definition, standard) {
      const enumeration = isCase(definition) && declarations.containerOf(definition);
      return enumeration ? instance(enumeration) : standard();
    },

    choose: (callee, call) => overloads.choose(callee, call),
    argumentsFor: (callable, call) =>
      (matchArguments(callable, call) ?? []).map((each) => (each ? withoutLabel(each) : call.file.expression(0))),
    callee(call, standard) {
      const callee = addedInitialiser(call) ?? standard();
      const { resolved, ambiguous, unknownMember } = callee;
      if (resolved.length === 1 && isInDoubt(resolved[0]!, call))
        return { ...callee, resolved: [], ambiguous: resolved };
      if (resolved.length + ambiguous.length + callee.outside.length > 0) return callee;
      if (unknownMember !== undefined) return { ...noCallee(), ambiguous: overloads.namesakes(callee, call) };
      return withoutFit(callee, call);
    },

    // A witness may stand in the type or in any extension, and a protocol's own extension holds its defaults.
    overridden(member, type) {
      const { order, bound } = hierarchy.ancestry(type);
      const home = declarations.containerOf(member);
      const isDefault = home?.kind === "interface" && extensionAround(member) !== undefined;
      const canBeReplaced = (each: Definition) => {
        const container = declarations.containerOf(each);
        if (container?.kind === "interface") return !extensionAround(each) && (isDefault || container !== home);
        return container !== home && member.is(Flag.override);
      };
      return order
        .flatMap((each) => declarations.ownMembers(each, member.name))
        .filter((each) => canBeReplaced(each) && overloads.haveOneSignature(member, each, defined([type], bound)));
    },
  };
}
