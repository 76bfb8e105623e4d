import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { type Callee, noCallee } from "../../resolve/calls.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import {
  type Defined, UNKNOWN, type Value, defined, definitionOf, instance, mayHoldProjectValues, outside,
} from "../../resolve/values.ts"; // prettier-ignore
import { argumentFinder, isLabel } from "../labels.ts";
import { argumentsFor, constructorNamed, isConstructor, isUnnamed, labelled } from "./constructors.ts";
import { extensionFinder, isExtension, typeExtendedBy } from "./extensions.ts";
import { Libraries } from "./libraries.ts";
import { uriResolver } from "./uris.ts";

export const prelude = "dart/prelude.dart.txt";

function isWrittenAround(member: Definition, { scope }: Expression): boolean {
  for (let around = scope.enclosing; around; around = around.parent) if (around === member.parent) return true;
  return false;
}

export function createRules(resolver: Resolver): Rules {
  const { evaluator, hierarchy, members, names, types, variables } = resolver;
  const libraries = new Libraries(resolver);
  const fromExtension = extensionFinder(resolver, libraries);
  const argumentAt = argumentFinder(() => undefined);

  /** The class whose constructor `this(…)`, `super.named(…)` or an enum's constant calls. */
  function classOf(value: Value): Value {
    return value.is === "instance" ? defined([value.type], value.bound) : value;
  }

  function ownConstructor(call: Expression): Callee {
    const callee = noCallee();
    resolver.calls.add(callee, classOf(evaluator.evaluate(call.operand)), call);
    return callee;
  }

  function onType(receiver: Defined, name: string, standard: () => Value | undefined): Value | undefined {
    if (name === "call" && receiver.definitions[0]!.isCallable) return receiver;
    const type = types.apply(receiver, []);
    if (type.is !== "instance") return standard();
    const isValues = name === "values" && type.type.kind === "enum";
    return isValues ? types.builtin("List", [type]) : (constructorNamed(type.type, type.bound, name) ?? standard());
  }

  /** A capitalised name from outside is a class, so calling it or its constructor gives one of its instances. */
  function createdOutside(call: Expression): Value | undefined {
    const callee = evaluator.evaluate(call.operand);
    if (callee.is !== "outside" || !/(?:^|\.)\p{Lu}\w*$/u.test(callee.name)) return undefined;
    const isHanded =
      callee.holdsOthers || call.arguments.some((each) => mayHoldProjectValues(evaluator.evaluate(each)));
    return outside(callee.name, isHanded);
  }

  return {
    implicitSelf: true,
    callOperator: "call",
    unwrap: {
      element: [["$element"]],
      index: [["[]"]],
      await: [["$value", "$value"], ["$value"], []],
    },

    module: uriResolver(resolver.project),
    preludeName: (name) => /^dart:(?:core|async|collection)\.(\w+)$/.exec(name)?.[1],

    fits: (definition) => !isConstructor(definition),
    extraName: ({ id, file }, name) => (id === 0 && !file.isOutside ? libraries.lookup(file, name) : undefined),
    lookup(name, use, standard) {
      if (isLabel(name)) {
        const site = argumentAt(name);
        return site ? labelled(resolver, name, site.call) : UNKNOWN;
      }
      if (name.is(Flag.receiver)) return members.of(types.selfAt(name.scope), name.name, use, name.file);
      const found = standard();
      // What a class inherits comes after the library's names.
      const isInherited = found.is === "defined" && found.receiver && !isWrittenAround(found.definitions[0]!, name);
      return (isInherited && !name.file.isOutside && libraries.lookup(name.file, name.name)) || found;
    },
    lookupMember(member, use, standard) {
      // The first name of a cascade's section.
      const target = member.is(Flag.receiver) && names.lexical("..", member.scope, member.start, "value");
      return target ? members.of(variables.read(target), member.name, use, member.file) : standard();
    },
    member(receiver, name, _use, from, standard) {
      if (receiver.is === "module") return libraries.exportedBy(receiver.file, name);
      if (receiver.is === "defined") return onType(receiver, name, standard);
      if (receiver.is === "tuple" && /^\$\d+$/.test(name)) return receiver.items[Number(name.slice(1)) - 1];
      const found = standard();
      const isMissing = receiver.is === "outside" || (receiver.is === "instance" && !found);
      return (isMissing && fromExtension(receiver, name, from)) || found;
    },

    evaluate(expression, standard) {
      const { kind, name, operand } = expression;
      if (kind === "unwrap" && name === "class") return classOf(evaluator.evaluate(operand));
      const value = (kind === "call" && createdOutside(expression)) || standard();
      const isInExtension = kind === "self" && value.is === "instance" && isExtension(value.type);
      return isInExtension ? typeExtendedBy(resolver, value.type) : value;
    },
    read: (definition, standard) =>
      definition.form === "enum" && definition.parent ? instance(definition.parent) : standard(),
    applyType: (base, _, standard) => (base.is === "outside" && base.name === "dynamic" ? UNKNOWN : standard()),
    typeOf: ({ form, value }) => (form === "field" && value ? definitionOf(evaluator.denote(value))?.type : undefined),
    typeParametersOf: (definition, standard) =>
      isConstructor(definition) && definition.parent ? types.parametersOf(definition.parent) : standard(),
    // The last mixin comes first, then the superclass, and interfaces last.
    linearize(type, supertypes) {
      const parents = (...forms: string[]) =>
        supertypes.flatMap(({ form, value }) => (forms.includes(form) && value.is === "instance" ? value.type : []));
      const rest = [...parents("extends", "on", "_on"), ...parents("with", "implements")];
      return [
        ...new Set([type, ...parents("with").reverse(), ...rest.flatMap((each) => hierarchy.ancestry(each).order)]),
      ];
    },

    argumentsFor,
    // Constructors come with a receiver only where the class itself is called.
    choose: ({ definitions, receiver }, _, standard) =>
      receiver && definitions.every(isConstructor) ? definitions.filter(isUnnamed) : standard(),
    resultOf(callable, standard) {
      const self = isConstructor(callable) && callable.parent && types.selfOf(callable.parent);
      return self && self.is === "instance" ? instance(self.type, self.bound) : standard();
    },
    callee(call, standard) {
      const callee = call.kind === "new" && call.operand.kind === "self" ? ownConstructor(call) : standard();
      // The class has only named constructors.
      if (callee.creates && callee.resolved.length === 0)
        callee.resolved = callee.creates.filter(({ file }) => !file.isOutside);
      const created = callee.resolved.filter(isConstructor).flatMap(({ parent }) => parent ?? []);
      return created.length > 0 ? { ...callee, creates: created } : callee;
    },
  };
}
