// Follows a relation outward, breadth first.
import { type Deadline, NEVER } from "./deadline.ts";
import type { Confidence } from "./graph.ts";

export interface Reached<Step> {
  step: Step;
  /** 1 for a step from a start. */
  depth: number;
  /** `possible` if this step is, or one before it. */
  confidence: Confidence;
}

export interface Relation<Node, Step> {
  stepsFrom(node: Node, depth: number): readonly Step[];
  /** Undefined where there is nothing to go on from. */
  nodeAfter(step: Step): Node | undefined;
}

export interface Limits {
  maxDepth?: number | undefined;
  deadline?: Deadline | undefined;
}

export const surestFirst = (a: Omit<Reached<unknown>, "step">, b: typeof a) =>
  Number(a.confidence === "possible") - Number(b.confidence === "possible") || a.depth - b.depth;

/**
 * Every step, resolved before possible and then nearest first, and whether `maxDepth` left a node unexamined.
 * Guesses multiply: a name such as `get` would soon reach everything. So a chain holds one possible step at most, and
 * goes on after it only if that step is its first.
 */
export function reach<Node, Step extends { confidence: Confidence }>(
  starts: Iterable<Node>,
  relation: Relation<Node, Step>,
  { maxDepth = Infinity, deadline = NEVER }: Limits,
): { reached: Reached<Step>[]; isCut: boolean } {
  const reached: Reached<Step>[] = [];
  const seen = new Set(starts);
  let isCut = false;
  const unseenAfter = (step: Step) => {
    const node = relation.nodeAfter(step);
    return node === undefined || seen.has(node) ? [] : (seen.add(node), [node]);
  };
  const follow = (first: Node[], firstDepth: number, chain: Confidence) => {
    for (let level = first, depth = firstDepth; level.length > 0; depth++) {
      if (depth >= maxDepth) return void (isCut = true);
      const next: Node[] = [];
      for (const node of level) {
        if (deadline.isUp()) return;
        for (const step of relation.stepsFrom(node, depth)) {
          const isSure = step.confidence === "resolved";
          if (isSure) next.push(...unseenAfter(step));
          if (isSure || chain === "resolved")
            reached.push({ step, depth: depth + 1, confidence: isSure ? chain : "possible" });
        }
      }
      level = next;
    }
  };
  follow([...seen], 0, "resolved");
  const guessed = reached.flatMap(({ step, depth }) => (depth === 1 ? unseenAfter(step) : []));
  follow(guessed, 1, "possible");
  return { reached: reached.sort(surestFirst), isCut };
}
