// Primitive types, which are values from outside that go by their keywords.
import type { Value } from "../../resolve/values.ts";
import { isStandard } from "./ancestors.ts";

// prettier-ignore
export const BOXES = new Map([
  ["byte", "Byte"], ["short", "Short"], ["char", "Character"], ["int", "Integer"], ["long", "Long"],
  ["float", "Float"], ["double", "Double"], ["boolean", "Boolean"],
]);
const UNBOXED = new Map([...BOXES].map(([primitive, box]) => [box, primitive]));
const BY_WIDTH = ["byte", "short", "int", "long", "float", "double"];

export const primitiveOf = (value: Value) => (value.is === "outside" && BOXES.has(value.name) ? value.name : undefined);

export const isVoid = (value: Value) => value.is === "outside" && value.name === "void";

/** The primitive type of a primitive or of its box. */
export const unboxed = (value: Value) =>
  value.is === "instance" && isStandard(value.type) ? UNBOXED.get(value.type.name) : primitiveOf(value);

export function widens(from: string, to: string): boolean {
  if (from === to) return true;
  return from !== "boolean" && BY_WIDTH.indexOf(from === "char" ? "int" : from) <= BY_WIDTH.indexOf(to);
}

/** The type that holds all of some primitives. */
export const widest = (primitives: readonly string[]) =>
  primitives.reduce((a, b) => (widens(a, b) ? b : widens(b, a) ? a : "int"));
