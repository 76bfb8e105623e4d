// JavaScript and TypeScript.
import { type Definition, type Expression, Flag, type Scope } from "../../native/facts/index.ts";
import { noCallee } from "../../resolve/calls.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules, Use } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, defined, definitionOf, mapOptions, outside, union } from "../../resolve/values.ts";
import { Components } from "../formats/components.ts";
import { JsDoc } from "./jsdoc.ts";
import { Modules } from "./modules.ts";
import { prototypesOf, unusualThis } from "./prototypes.ts";

export const prelude = "typescript/prelude.d.ts.txt";

const TYPE_ONLY = new Set(["interface", "type", "typeParameter"]);
const TYPE_AND_VALUE = new Set(["class", "enum", "namespace", "variant"]);
const ON_EVERY_OBJECT = new Set(["hasOwnProperty", "toString", "valueOf", "isPrototypeOf", "call", "apply", "bind"]);

const isFunction = (value: Value) => value.is === "defined" && value.definitions[0]!.isCallable;

/** For `f.call(…)` with one of the given names, `f`. */
const functionBehind = ({ kind, operand: callee }: Expression, name: string, other = name) =>
  kind === "call" && callee.kind === "member" && (callee.name === name || callee.name === other)
    ? callee.operand
    : undefined;

export function createRules(resolver: Resolver): Rules {
  const { calls, declarations, evaluator, hierarchy, inference, members, names, types, unwrapper, variables } =
    resolver;
  const modules = new Modules(resolver);
  const components = new Components(resolver, modules.links);
  const jsDoc = new JsDoc();

  const globalNamed = cached((use: Use) =>
    cached((name: string) => types.prelude(name, use) ?? modules.global(name, use)),
  );
  const awaited = (value: Value) => unwrapper.apply(value, "await", resolver.family.prelude!);
  const promiseOf = (value: Value) => types.builtin("Promise", [awaited(value)]);

  function documentedType({ owner, id, file }: Scope, name: string): Value | undefined {
    const found =
      id === 0
        ? jsDoc.typedefsOf(file).get(name)
        : owner && jsDoc.templatesOf(owner).find((each) => each.name === name);
    return found && defined([found]);
  }

  /** `T["key"]` and `T[number]` */
  function lookupType({ operand, arguments: [key], file }: Expression): Value {
    const base = types.evaluate(operand);
    if (key?.kind !== "literal") return UNKNOWN;
    const isName = key.name === "String" && key.detail !== "";
    return isName ? types.project(base, [key.detail], file) : unwrapper.apply(base, "index", file, [key]);
  }

  /** `a[key]`, where a's type declares a member `[key]`. */
  function symbolKeyed({ name, operand, arguments: [key], file }: Expression): Value | undefined {
    const path = name === "index" && key?.path;
    const receiver = path && evaluator.evaluate(operand);
    const member =
      receiver && receiver.is === "instance" && members.find(receiver, `[${path.join(".")}]`, "value", file);
    return member ? variables.read(member) : undefined;
  }

  /** After `x.kind === "a"`: the options of a union that have a field of that literal type. */
  function withDiscriminant(value: Value, text: string): Value {
    const allows = (type: Expression | undefined): boolean =>
      type?.kind === "union" ? type.arguments.some(allows) : type?.kind === "literal" && type.detail === text;
    const hasField = (type: Definition) => type.body?.definitions.some((each) => allows(types.declaredTypeOf(each)));
    const fits = (option: Value): boolean =>
      option.is === "intersection"
        ? option.parts.some(fits)
        : option.is === "instance" && hierarchy.ancestry(option.type).order.some(hasField);
    const kept = value.is === "union" ? value.parts.filter(fits) : [];
    return kept.length > 0 ? union(kept) : value;
  }

  /** A member that the receiver does not declare. */
  function impliedMember(receiver: Value, name: string, from: Expression["file"]): Value | undefined {
    const type = definitionOf(receiver);
    if (!type || /^[[(]|^new$/.test(name)) return undefined;
    if (name === "constructor" && receiver.is === "instance") return defined([type]);
    if (ON_EVERY_OBJECT.has(name) && type.kind !== "object") return outside(`Object.${name}`, true);
    const indexed = receiver.is === "instance" && !type.name ? members.find(receiver, "[]", "value", from) : undefined;
    return indexed && variables.read(indexed);
  }

  return {
    separateStatics: true,
    constructorName: "constructor",
    callOperator: "()",
    overloads: "first",
    unwrap: {
      element: [["[element]"], ["[Symbol.iterator]", "[element]"], ["[Symbol.asyncIterator]", "[element]"]],
      index: [["[]"]],
      await: [["[awaited]"], []],
    },

    module: (specifier) => modules.imported(specifier),
    importedFiles({ expression }) {
      const found = modules.find(expression);
      return typeof found === "object" ? [found.path] : [];
    },
    isExported: (definition) => definition.is(Flag.exported) || definition.scope.id !== 0,

    fits(definition, use) {
      // TypeScript declares its fields, so assigning to one defines nothing.
      if (definition.hasOwner && definition.file.language === "typescript" && definition.owner!.kind === "self")
        return false;
      if (use !== "type") return !TYPE_ONLY.has(definition.kind);
      if (TYPE_ONLY.has(definition.kind) || TYPE_AND_VALUE.has(definition.kind)) return true;
      // JSDoc may name a constructor function, or a variable that holds a class.
      return (
        definition.is(Flag.hidden) || (definition.file.language === "javascript" && definition.kind !== "parameter")
      );
    },

    extraName: (scope, name, use) =>
      use === "type" && scope.file.language === "javascript" ? documentedType(scope, name) : undefined,

    lookup(expression, use) {
      const { name, scope, start, file } = expression;
      const lexical = names.lexical(name, scope, start, use);
      const found = file.host ? components.lookup(expression, use, lexical) : lexical;
      if (found) return found;
      return name === "exports" ? modules.required(file) : (globalNamed(use)(name) ?? names.global(name, file, use));
    },

    member(receiver, name, use, from, standard) {
      if (receiver.is === "outside" && name === "default") return receiver;
      if (receiver.is === "outside" && receiver.name === "module" && name === "exports") return modules.required(from);
      if (receiver.is === "module") return standard() ?? modules.fallbackMember(receiver.file, name, use);
      if (receiver.is === "defined" && name === "prototype") return types.selfOf(receiver.definitions[0]!);
      const declared = standard() ?? components.member(receiver, name) ?? modules.memberAddedTo(receiver, name, use);
      return declared ?? impliedMember(receiver, name, from);
    },

    evaluate(expression, standard) {
      switch (expression.kind) {
        case "self":
          return (expression.is(Flag.type) ? undefined : unusualThis(expression.scope, resolver, jsDoc)) ?? standard();
        case "annotated": {
          const cast = expression.file.language === "javascript" && jsDoc.castOf(expression);
          return cast ? types.evaluate(cast) : standard();
        }
        case "import":
          return expression.detail === "dynamic" && !expression.is(Flag.type) ? promiseOf(standard()) : standard();
        case "narrowed": {
          const [guard] = expression.arguments;
          return guard?.name === "Discriminant"
            ? withDiscriminant(evaluator.evaluate(expression.operand), guard.detail)
            : standard();
        }
        case "unwrap":
          return symbolKeyed(expression) ?? standard();
        case "typeOf":
          return expression.name === "lookup" ? lookupType(expression) : standard();
        case "call": {
          const bound = functionBehind(expression, "bind");
          return bound && isFunction(evaluator.evaluate(bound)) ? evaluator.evaluate(bound) : standard();
        }
        default:
          return standard();
      }
    },

    applyType(base, typeArguments, standard) {
      const type = definitionOf(base);
      if (base.is !== "defined" || !type?.file.isOutside) return standard();
      const [argument = UNKNOWN] = typeArguments;
      if (type.name === "Awaited") return awaited(argument);
      if (type.name === "ReturnType" || type.name === "InstanceType") {
        return mapOptions(argument, (callee) => inference.resultOf(callee, undefined));
      }
      return type.name === "Object" ? UNKNOWN : standard();
    },

    typeOf: jsDoc.typeOf,
    returnsOf: jsDoc.returnsOf,
    typeParametersOf: (generic, standard) => [...standard(), ...(generic.body ? jsDoc.templatesOf(generic) : [])],

    supertypesOf(type, standard) {
      // `@extends {Base<T>}` adds the type arguments that JavaScript cannot write.
      const documented = type.kind === "class" ? jsDoc.tagged(type, "extends") : undefined;
      const value = documented && types.evaluate(documented);
      const written = standard().map((each) => (value?.is === "instance" ? { ...each, value } : each));
      // A later spread overrides an earlier one.
      return [...(type.kind === "object" ? written.reverse() : written), ...prototypesOf(type, resolver)];
    },
    impliedSupertypes: (type) =>
      prototypesOf(type, resolver).flatMap(({ form, value }) => (form === "extends" && definitionOf(value)) || []),

    resultOf(callable, standard) {
      const isInferred = callable.is(Flag.async) && !types.declaredResultOf(callable);
      return isInferred ? promiseOf(standard()) : standard();
    },

    implementationOf(declaration): Definition | undefined {
      if (!declaration.is(Flag.declaration) || !declaration.name) return undefined;
      const isImplementation = (each: Definition) =>
        each.isCallable &&
        !each.is(Flag.declaration) &&
        declarations.isStatic(each) === declarations.isStatic(declaration);
      return declaration.scope.named(declaration.name).find(isImplementation);
    },

    callee(site, standard) {
      const target = functionBehind(site, "call", "apply");
      if (!target || !isFunction(evaluator.evaluate(target))) return standard();
      const callee = noCallee();
      calls.add(callee, evaluator.denote(target), site);
      return callee;
    },
  };
}
