// Arguments with labels. The queries write one as the union of its label, a null literal that has the label's text, and
// its value. The label's own name is a reference with the flag `optional`.
import { type Expression, Flag, type SourceFile } from "../native/facts/index.ts";
import { cached } from "../resolve/memo.ts";

export function labelOf(argument: Expression): string | undefined {
  const first = argument.kind === "union" ? argument.arguments[0] : undefined;
  return first?.kind === "literal" && !first.name && first.detail ? first.detail : undefined;
}

export const withoutLabel = (argument: Expression): Expression =>
  labelOf(argument) === undefined ? argument : (argument.arguments[1] ?? argument.file.expression(0));

export const isLabel = (name: Expression) => name.is(Flag.optional);

export interface Argument {
  call: Expression;
  argument: Expression;
}

/** Gives a function that finds the call which has a label, or an argument that `startOf` places, at a position. */
export function argumentFinder(startOf: (value: Expression) => number | undefined) {
  // By id, since a file's expressions become new objects after `releaseExpressions`.
  const placesIn = cached((file: SourceFile) => {
    const places = new Map<number | undefined, [call: number, index: number]>();
    for (const call of file.expressions(["call", "new"])) {
      call.arguments.forEach((argument, index) => {
        if (labelOf(argument) !== undefined) places.set(argument.start, [call.id, index]);
        places.set(startOf(withoutLabel(argument)), [call.id, index]);
      });
    }
    return places;
  });
  return ({ file, start }: Expression): Argument | undefined => {
    const place = placesIn(file).get(start);
    const call = place && file.expression(place[0]);
    return call && { call, argument: call.arguments[place[1]]! };
  };
}
