// Definitions of one name in one package, which here may be overloads or a class and its object as well as twins.
import { groupBy } from "../../group-by.ts";
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import { nearest } from "../java/packages.ts";
import { isObject, parametersOf, receiverOf } from "./shapes.ts";

/** The same for twins in several source sets, such as an `expect` function and its `actual` ones. */
function shapeOf(definition: Definition): string {
  if (!definition.isCallable) return String(isObject(definition));
  const written = [receiverOf(definition), ...parametersOf(definition)].map((each) => each?.rawSignature.split("=")[0]);
  return `${definition.kind} ${written.join().replace(/\s/g, "")}`;
}

export function visibleFrom(definitions: readonly Definition[], from: SourceFile): readonly Definition[] {
  const isHidden = (each: Definition) => each.file !== from && each.file.language === "kotlin" && each.is(Flag.private);
  const visible = definitions.filter((each) => !isHidden(each));
  if (visible.length <= 1) return visible;
  return [...groupBy(visible, shapeOf).values()].flatMap((twins) => nearest(twins, from));
}
