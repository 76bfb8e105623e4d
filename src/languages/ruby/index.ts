import { type Definition, type Expression, Flag, NO_DEFINITIONS, type Scope } from "../../native/facts/index.ts";
import { reaching } from "../../resolve/reaching.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules, Use } from "../../resolve/rules.ts";
import {
  type Defined, NOTHING, UNKNOWN, type Value, defined, definitionOf, instance, mapOptions, outside,
} from "../../resolve/values.ts"; // prettier-ignore
import { AppliedMixins } from "./applied-mixins.ts";
import { calleeOf } from "./callees.ts";
import { blockParameter, resultOnCollection } from "./collections.ts";
import {
  autoloadedBy, constantAt, constantOf, constantUnder, isConstantName, lookupConstant, scopeOf,
} from "./constants.ts"; // prettier-ignore
import { loadPath } from "./load-path.ts";
import { MAIN, Methods, classOf } from "./methods.ts";

export const prelude = "ruby/prelude.rb";

const LITERAL_TYPES = new Set(["String", "Symbol", "Integer", "Float", "Regexp", "TrueClass", "FalseClass"]);
const GIVING_SELF = new Set(["dup", "clone", "freeze", "itself", "tap"]);
const ANCESTRAL_FORMS = new Set(["extends", "include", "_include", "prepend"]);

/** A local variable, which exists from its first assignment on, or a method that is defined in a block around. */
function local({ name, start, scope: from }: Expression, use: Use): Value | undefined {
  let seesVariables = use !== "call";
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const named = scope.named(name);
    const variables =
      seesVariables && named.length > 0
        ? named.filter((each) => each.isVariable && each.nameStart <= start)
        : NO_DEFINITIONS;
    if (variables.length > 0) {
      const current = reaching(variables, start, true);
      return defined(current.length > 0 ? current : variables.slice(0, 1));
    }
    const { owner } = scope;
    if (!owner?.isCallable) return undefined;
    const method = named.findLast(({ kind }) => kind === "method");
    if (method) return defined([method]);
    seesVariables &&= owner.is(Flag.closure);
  }
  return undefined;
}

/** What the methods of the prelude give. */
function resultOfCore({ definitions, receiver = UNKNOWN }: Defined): Value {
  const { name } = definitions[0]!;
  if (name === "raise" || name === "fail") return NOTHING;
  if (name === "class") return classOf(receiver);
  if (GIVING_SELF.has(name)) return receiver;
  if ((name !== "new" && name !== "allocate") || receiver.is !== "defined") return UNKNOWN;
  const type = receiver.definitions[0]!;
  if (type.file.isOutside) return UNKNOWN;
  return receiver.receiver?.is === "instance" && receiver.receiver.type === type ? receiver.receiver : instance(type);
}

export function createRules(resolver: Resolver): Rules {
  const applied = new AppliedMixins(resolver);
  const methods = new Methods(resolver, applied);
  const required = loadPath(resolver.project);

  function lookup(reference: Expression, use: Use): Value {
    const { name, scope, file } = reference;
    if (name === "super") return methods.superOf(reference);
    if (name.startsWith("@")) return methods.variable(methods.selfAt(scope), name) ?? NOTHING;
    if (name.startsWith("$")) return constantUnder(resolver, "", name) ?? NOTHING;
    if (use !== "call" && isConstantName(name)) return lookupConstant(resolver, reference);
    const found = scope.owner?.form === "alias" ? methods.aliased(scope.owner, name) : local(reference, use);
    if (found) return found;
    const self = methods.selfAt(scopeOf(reference));
    const method = self.is === "unknown" ? undefined : resolver.members.find(self, name, "call", file);
    return method ?? methods.ofBuiltin("Object", name, self, file) ?? UNKNOWN;
  }

  return {
    dynamic: true,
    separateStatics: true,
    attachesAcrossFiles: true,
    callsWithoutParentheses: true,
    constructorName: "initialize",
    unwrap: { index: [["[]"]] },
    lookup,
    namespaceOf: () => "",
    isOpen: ({ kind }) => kind === "class" || kind === "module" || kind === "extension",
    module: (specifier) =>
      specifier.detail === "constant" ? (autoloadedBy(resolver, specifier) ?? UNKNOWN) : required(specifier),

    // Looking up `M` in `include M` asks for the ancestors, and so for that same `M`, which the memo then cuts off.
    supertypesOf: (type, standard) =>
      [...standard(), ...applied.onto(type)].map((supertype) =>
        supertype.value.is === "unknown"
          ? { ...supertype, value: resolver.types.apply(constantAt(resolver, supertype.expression.operand), []) }
          : supertype,
      ),

    impliedSupertypes: (type) => applied.onto(type).flatMap(({ value }) => definitionOf(value) ?? []),
    impliedSubtypes: (module) => applied.hostsOf(module),

    /** For constants and for telling subclasses. Methods are found through `Ancestors`. */
    linearize(type, supertypes) {
      const parents = supertypes.flatMap(({ form, value }) => (ANCESTRAL_FORMS.has(form) && definitionOf(value)) || []);
      return [...new Set([type, ...parents.reverse().flatMap((parent) => resolver.hierarchy.ancestry(parent).order)])];
    },

    applyType: (base, _given, standard) =>
      base.is === "defined" && base.definitions[0]!.kind === "module" ? instance(base.definitions[0]!) : standard(),

    member(receiver, name, use, from, standard) {
      if (use !== "call" && isConstantName(name)) {
        if (receiver.is === "outside") return constantUnder(resolver, receiver.name, name) ?? standard();
        const type = definitionOf(receiver);
        return type ? (constantOf(resolver, type, name) ?? outside(`${type.name}.${name}`)) : NOTHING;
      }
      if (receiver.is === "instance" || receiver.is === "defined") return methods.of(receiver, name, from);
      if (receiver === MAIN) return methods.ofBuiltin("Object", name, receiver, from);
      if (receiver.is === "tuple")
        return methods.ofBuiltin(receiver.type, name, receiver, from) ?? outside(`${receiver.type}.${name}`, true);
      const isLiteral = receiver.is === "outside" && LITERAL_TYPES.has(receiver.name);
      return (isLiteral && methods.ofBuiltin(receiver.name, name, receiver, from)) || standard();
    },

    evaluate(expression, standard) {
      const { kind } = expression;
      if (kind === "self") return methods.selfAt(scopeOf(expression));
      if (kind === "unwrap" && expression.name === "index") {
        return mapOptions(resolver.evaluator.evaluate(expression.operand), (receiver) => {
          if (receiver.is === "tuple" && receiver.type === "Hash")
            return resolver.unwrapper.apply(receiver, "element", expression.file);
          // Brackets on a class are a call like any other.
          if (receiver.is !== "defined") return resolver.unwrapper.unwrap(receiver, expression);
          return resolver.inference.resultOf(resolver.members.of(receiver, "[]", "call", expression.file), undefined);
        });
      }
      const callee = kind === "call" ? expression.operand : undefined;
      const receiver = callee?.kind === "member" && resolver.evaluator.evaluate(callee.operand);
      const value =
        (receiver && receiver.is === "tuple" && resultOnCollection(resolver, receiver, expression)) || standard();
      // A variable that nothing here sets may be set by other means.
      return value === NOTHING && kind === "name" && /^[@$]/.test(expression.name) ? UNKNOWN : value;
    },

    read: (definition, standard) =>
      definition.kind === "parameter" && definition.scope.owner?.context
        ? blockParameter(resolver, definition)
        : standard(),

    resultOf(method: Definition, standard) {
      if (method.form !== "reader") return standard();
      const variable = methods.variable(methods.selfOfMethod(method), `@${method.name}`);
      return variable ? resolver.variables.read(variable) : UNKNOWN;
    },

    call: (callee, _site, standard) => (callee.definitions[0]!.file.isOutside ? resultOfCore(callee) : standard()),

    callee: (site, standard) => calleeOf(resolver, site, standard),
  };
}
