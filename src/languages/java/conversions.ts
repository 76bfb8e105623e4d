// Whether a value can be passed where a type is wanted. Types from outside the project often leave that open.
import type { Definition, Expression } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Defined, type Instance, type Outside, UNKNOWN, type Value } from "../../resolve/values.ts";
import { isObject, isStandard, standardType } from "./ancestors.ts";
import { ARRAY, SOME_PRIMITIVE } from "./expressions.ts";
import { BOXES, isVoid, primitiveOf, unboxed, widens } from "./primitives.ts";

export const NO = 0;
export const MAYBE = 1;
export const YES = 2;
/** Ordered, so that `Math.min` is "and" and `Math.max` is "or". */
export type Fit = number;

const fitIf = (isSo: boolean): Fit => (isSo ? YES : NO);
const simpleName = (name: string) => name.slice(name.lastIndexOf(".") + 1);

/** False for what an outside method or field gives, whose name says nothing of its type. */
const namesType = ({ name }: Outside) => /(?:^|\.)[A-Z]\w*[a-z]\w*$|^(?:[a-z]\w*\.)+[A-Z]\w*$/.test(name);

/** An on-demand import leaves a type with only its simple name. */
const areNamesakes = (a: Outside, b: Outside) =>
  a.name === b.name || a.name.endsWith(`.${b.name}`) || b.name.endsWith(`.${a.name}`);

/** `Level.INFO` passed for a `Level`. */
const isConstantOf = (value: Outside, type: Outside) =>
  /^[A-Z][A-Z\d_]*$/.test(simpleName(value.name)) && value.name.split(".").at(-2) === simpleName(type.name);

/** Nothing extends it, and the prelude lists all that it extends. */
const isFinal = (value: Instance) =>
  value.type.name === ARRAY || (isStandard(value.type) && (value.type.name === "String" || !!unboxed(value)));

export const elementOf = (value: Value): Value | undefined =>
  value.is === "instance" && value.type.name === ARRAY ? ([...value.bound.values()][0] ?? UNKNOWN) : undefined;

export class Conversions {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** A type parameter's first bound, or `Object`. Any other type is itself. */
  erase(type: Value, steps = 0): Value {
    if (type.is === "intersection") return this.erase(type.parts[0]!, steps + 1);
    if (type.is !== "typeParameter") return type;
    const { definition } = type;
    if (!definition.type || steps > 8) return standardType(this.#resolver, "Object");
    return this.erase(this.#resolver.types.boundOf(definition), steps + 1);
  }

  haveSameErasure(first: Value, second: Value): boolean {
    const [a, b] = [this.erase(first), this.erase(second)];
    if (a.is === "outside" && b.is === "outside") return areNamesakes(a, b);
    if (a.is !== "instance" || b.is !== "instance" || a.type !== b.type) return false;
    const element = elementOf(a);
    return !element || this.haveSameErasure(element, elementOf(b)!);
  }

  /** With `boxing`, primitives and their boxes stand for each other. */
  fit(value: Value, wanted: Value, boxing: boolean): Fit {
    if (value.is === "union") {
      // The options share a static type, so one that is known speaks for those that are not.
      const fits = value.parts.map((part) => this.fit(part, wanted, boxing));
      return fits.includes(NO) ? NO : Math.max(...fits);
    }
    if (value.is === "intersection") return Math.max(...value.parts.map((part) => this.fit(part, wanted, boxing)));
    if (value.is === "typeParameter") return this.fit(this.erase(value), wanted, boxing);
    const type = this.erase(wanted);
    const [from, to] = [primitiveOf(value), primitiveOf(type)];
    if (value === SOME_PRIMITIVE) return to || (boxing && this.#takesSomeBox(type)) ? MAYBE : NO;
    if (to) {
      const source = boxing ? unboxed(value) : from;
      if (source) return fitIf(widens(source, to));
      return value.is === "unknown" || (value.is === "outside" && !namesType(value)) ? MAYBE : NO;
    }
    if (from) return boxing ? this.fit(standardType(this.#resolver, BOXES.get(from)!), type, false) : NO;
    if (value.is === "nothing" || (type.is === "instance" && isObject(type.type))) return YES;
    if (value.is === "outside") return this.#fitOfOutside(value, type);
    return value.is === "instance" ? this.#fitOfInstance(value, type) : MAYBE;
  }

  #takesSomeBox(type: Value): boolean {
    return [...BOXES.values()].some((box) => this.fit(standardType(this.#resolver, box), type, false) !== NO);
  }

  #fitOfOutside(value: Outside, type: Value): Fit {
    if (type.is === "outside") return areNamesakes(value, type) || isConstantOf(value, type) ? YES : MAYBE;
    if (type.is !== "instance") return MAYBE;
    return !type.type.file.isOutside || (isFinal(type) && namesType(value)) ? NO : MAYBE;
  }

  #fitOfInstance(value: Instance, type: Value): Fit {
    const { hierarchy } = this.#resolver;
    const { order, opaque } = hierarchy.ancestry(value.type);
    if (type.is === "outside") {
      const isIt = (parent: Value) => parent.is === "outside" && areNamesakes(parent, type);
      if (order.some((each) => hierarchy.supertypesOf(each).some((parent) => isIt(parent.value)))) return YES;
      return opaque ? MAYBE : NO;
    }
    if (type.is !== "instance") return MAYBE;
    const [element, wantedElement] = [elementOf(value), elementOf(type)];
    if (element && wantedElement) {
      const primitives = [primitiveOf(element), primitiveOf(wantedElement)];
      const isPrimitive = element.is !== "unknown" && primitives.some(Boolean);
      return isPrimitive ? fitIf(primitives[0] === primitives[1]) : this.fit(element, wantedElement, false);
    }
    if (order.includes(type.type)) return YES;
    return opaque?.is === "unknown" || (opaque && type.type.file.isOutside && !isFinal(type)) ? MAYBE : NO;
  }

  /** For a lambda or a method reference, which fits a functional interface by its shape. */
  fitOfFunction(argument: Expression, wanted: Value): Fit {
    const { evaluator, hierarchy, inference, types } = this.#resolver;
    if (wanted.is !== "instance") return wanted.is === "typeParameter" || primitiveOf(wanted) ? NO : MAYBE;
    const signature = inference.signatureOf(wanted);
    if (!signature) return wanted.type.kind === "interface" && hierarchy.ancestry(wanted.type).opaque ? MAYBE : NO;
    const method = signature.definitions[0]!;
    const result = types.substitute(inference.returnedBy(method), signature.bound);
    if (argument.kind === "definition") return this.#fitOfLambda(argument.definition, method, result);
    const referenced = evaluator.evaluate(argument);
    return referenced.is === "defined" ? this.#fitOfReference(referenced, method, result) : MAYBE;
  }

  #fitOfLambda(lambda: Definition, method: Definition, result: Value): Fit {
    if (lambda.parameters.length !== method.parameters.length) return NO;
    const { value } = lambda;
    // A block that only throws fits either way, and looks like one that returns nothing.
    if (!value) return isVoid(result) ? YES : NO;
    const isStatement = value.scope === lambda.body && ["call", "new", "typeOf"].includes(value.kind);
    if (isVoid(result)) return fitIf(isStatement);
    // The types of its parameters would depend on the choice that is being made.
    if (lambda.parameters.length > 0) return YES;
    const given = this.#resolver.evaluator.evaluate(value);
    return isVoid(given) ? NO : this.fit(given, result, true);
  }

  #fitOfReference({ definitions, receiver }: Defined, method: Definition, result: Value): Fit {
    const count = method.parameters.length;
    const takes = (each: Definition) => {
      if (each.hasMembers || each.file.isOutside) return true;
      const isUnbound = receiver?.is === "defined" && !this.#resolver.declarations.isStatic(each);
      if (each.parameters.length !== (isUnbound ? count - 1 : count)) return false;
      return isVoid(result) || !each.isCallable || !isVoid(this.#resolver.inference.returnedBy(each));
    };
    return fitIf(definitions.some(takes));
  }
}
