// Whether a Kotlin or Scala value can be passed where a type is wanted. Java's conversions do most of it.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { type Value, definitionOf, instance, outside } from "../../resolve/values.ts";
import { isObject as isRoot } from "../java/ancestors.ts";
import { Conversions, type Fit, MAYBE, NO, YES, elementOf } from "../java/conversions.ts";
import { primitiveOf, unboxed } from "../java/primitives.ts";
import type { Jvm } from "./jvm.ts";
import { companionOf, isScala } from "./shapes.ts";

const WHOLE_NUMBERS = ["byte", "short", "int", "long"];

const isFunctionValue = (value: Value) => value.is === "defined" && value.definitions[0]!.isCallable;

/** One of the standard containers, whose relations the preludes only outline. */
const isOutlined = (value: Value) =>
  value.is === "tuple" ||
  (value.is === "instance" && value.type.file.isOutside && value.type.name !== "String" && !unboxed(value));

const isScalaInstance = (value: Value) => value.is === "instance" && isScala(value.type);

export class Subtyping {
  readonly #jvm: Jvm;
  readonly #java: Conversions;

  constructor(jvm: Jvm) {
    this.#jvm = jvm;
    this.#java = new Conversions(jvm.resolver);
  }

  /** A class's name, as a value, is its companion. */
  asValue(value: Value): Value {
    const companion = value.is === "defined" && companionOf(value.definitions[0]!);
    return companion ? instance(companion) : value;
  }

  fit(given: Value, wanted: Value): Fit {
    const value = this.asValue(given);
    if (value.is === "nothing") return YES;
    if (wanted.is === "union") return Math.max(...wanted.parts.map((part) => this.fit(value, part)));
    const type = this.#java.erase(wanted);
    if (type.is === "instance" && isRoot(type.type)) return YES;
    if (isFunctionValue(type)) return isFunctionValue(value) ? YES : this.#mayBeFunction(value);
    const [from, to] = [unboxed(value), unboxed(type)];
    if (from && to) return from === to ? YES : NO;
    const fit = this.#java.fit(value.is === "tuple" ? this.#jvm.resolver.types.ofTuple(value) : value, type, true);
    const isUncertain = isOutlined(value) && (isOutlined(type) || type.is === "outside") && !primitiveOf(type);
    // Scala's prelude takes an array for a sequence.
    const hasArray = !!(elementOf(value) ?? elementOf(type)) && ![value, type].some(isScalaInstance);
    return fit === NO && isUncertain && !hasArray ? MAYBE : fit;
  }

  #mayBeFunction(value: Value): Fit {
    if (unboxed(value)) return NO;
    return value.is !== "instance" || isOutlined(value) || this.#jvm.resolver.hierarchy.ancestry(value.type).opaque
      ? MAYBE
      : NO;
  }

  /** As `fit`, but a number may also be widened, which is never the best fit. */
  fitOfArgument(argument: Expression, value: Value, wanted: Value): Fit {
    const fit = this.fit(value, wanted);
    const to = unboxed(wanted);
    if (fit !== NO || !to) return fit;
    if (argument.kind === "literal" && argument.name === "$integer" && WHOLE_NUMBERS.includes(to)) return MAYBE;
    return argument.file.language === "kotlin" ? NO : Math.min(MAYBE, this.#java.fit(value, outside(to), true));
  }

  /** A lambda fits by the number of its parameters. Without `lambda` it has any number. */
  fitOfLambda(lambda: Definition | undefined, wanted: Value): Fit {
    const { hierarchy, inference } = this.#jvm.resolver;
    const type = this.#java.erase(wanted);
    if (type.is === "instance" && isRoot(type.type)) return YES;
    const expected = inference.signatureOf(type)?.definitions[0]?.parameters.length;
    if (expected === undefined) {
      if (type.is !== "instance") return primitiveOf(type) ? NO : MAYBE;
      return type.type.kind === "trait" || hierarchy.ancestry(type.type).opaque ? MAYBE : NO;
    }
    const [first, ...others] = lambda?.parameters ?? [];
    if (!lambda || first?.form === "cases") return expected > 0 ? YES : NO;
    if (first?.is(Flag.optional)) return expected <= 1 ? YES : NO;
    const count = first ? others.length + 1 : 0;
    // Scala takes a tuple apart for a lambda with several parameters.
    return count === expected ? YES : isScala(lambda) && expected === 1 && count > 1 ? MAYBE : NO;
  }

  areSame(a: Value, b: Value): boolean {
    if (isFunctionValue(a) && isFunctionValue(b))
      return definitionOf(a)!.parameters.length === definitionOf(b)!.parameters.length;
    if (a.is === "tuple" && b.is === "tuple") return a.items.length === b.items.length;
    return this.#java.haveSameErasure(a, b);
  }

  /** Whether all that can be passed as `narrow` can be passed as `wide`. */
  isWithin(narrow: Value, wide: Value): boolean {
    return this.areSame(narrow, wide) || this.fit(narrow, wide) === YES;
  }
}
