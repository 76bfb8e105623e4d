// Which of a scope's definitions of one name are in force at a position.
import { type Definition, Flag, type Scope } from "../native/facts/index.ts";

/** More assignments than this on separate branches are not told apart. */
const MAX_REACHING = 12;

const MAX_SIBLINGS = 64;

const isSequential = (definition: Definition) =>
  definition.isVariable && definition.is(Flag.local) && !definition.is(Flag.hoisted);

function countBefore(definitions: readonly Definition[], position: number): number {
  let low = 0;
  let high = definitions.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (definitions[middle]!.nameStart <= position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Walks back from `position` to the first definition that every path to it runs through. */
function lastOnEachPath(definitions: readonly Definition[], position: number): Definition[] {
  const found: Definition[] = [];
  for (let index = countBefore(definitions, position) - 1; index >= 0 && found.length < MAX_REACHING; index--) {
    const definition = definitions[index]!;
    // In `class A(A)` the base is the earlier A.
    if (definition.visibleFrom > position || (definition.body && position < definition.end)) continue;
    found.unshift(definition);
    // Overload signatures lead up to one implementation.
    if (position <= definition.branchEnd && !definitions[index - 1]?.is(Flag.declaration)) break;
  }
  return found;
}

/**
 * @param position where the name is used; undefined for a use that may run at any time, as from a function or a file
 *   that imports it
 * @param replacing whether a later function or class replaces an earlier one, as a later assignment does
 */
export function reaching(definitions: readonly Definition[], position: number | undefined, replacing: boolean) {
  const first = definitions[0];
  if (!first || (definitions.length === 1 && position === undefined)) return definitions;
  if (definitions.length === 1) return isSequential(first) && first.visibleFrom > position! ? [] : definitions;
  if (
    !replacing &&
    !definitions.some((each) => each.isVariable && (each.is(Flag.local) || each.kind === "assignment"))
  ) {
    return definitions;
  }
  const found = lastOnEachPath(definitions, position ?? first.scope.end);
  return found.length > 0 || isSequential(first) ? found : definitions.slice(0, MAX_REACHING);
}

/** Whether a closure sees only the definitions written before it, as in Go and Rust. */
export const capturesInOrder = (definitions: readonly Definition[]) => isSequential(definitions[0]!);

/** The variable of a scope whose declaration holds a position. */
export function variableAround({ definitions }: Scope, position: number): Definition | undefined {
  const last = countBefore(definitions, position) - 1;
  // The lambdas in its value stand between it and the position.
  let index = last;
  while (index > 0 && last - index < MAX_SIBLINGS && !definitions[index]!.name) index--;
  const variable = definitions[index];
  return variable?.isVariable && position < variable.end ? variable : undefined;
}
