// The shortest chain of calls from one definition to another.
import type { Definition, Expression } from "../native/facts/index.ts";
import { cached } from "../resolve/memo.ts";
import { type Code, MAX_CANDIDATES, callsFrom } from "./callees.ts";
import type { Codebase } from "./codebase.ts";
import { type Deadline, NEVER } from "./deadline.ts";
import { mayRunInstead } from "./dispatch.ts";
import type { Confidence } from "./graph.ts";
import { constructorsOf, overridesOf } from "./inheritance.ts";
import { isContainer } from "./members.ts";
import { calledBy } from "./references.ts";

export interface Hop {
  to: Definition;
  site: Expression;
  confidence: Confidence;
  /** 0 if resolved, 1 if possible, and 2 if it is one of many that the call may mean. */
  guesses: number;
  /** The overridden member that the site names. */
  via?: Definition;
}

/** With more possible calls than this, nearly everything would lead to everything. */
export const MAX_GUESSES = 2;

/** Keeps the calls that it has resolved, for the next pair. */
export class PathFinder {
  readonly #codebase: Codebase;
  readonly #deadline: Deadline;

  constructor(codebase: Codebase, deadline: Deadline = NEVER) {
    this.#codebase = codebase;
    this.#deadline = deadline;
  }

  readonly #overridesOf = cached((member: Definition) => overridesOf(this.#codebase, member, this.#deadline));

  readonly #hopsFrom = cached((from: Code): Hop[] =>
    callsFrom(this.#codebase, from).flatMap(({ site, confidence, targets }) =>
      targets.flatMap((to): Hop[] => {
        const hop = {
          to,
          site,
          confidence,
          guesses: confidence === "resolved" ? 0 : targets.length > MAX_CANDIDATES ? 2 : 1,
        };
        if (confidence === "possible") return [hop];
        if (isContainer(to)) return [hop, ...constructorsOf(this.#codebase, to).map((each) => ({ ...hop, to: each }))];
        const overrides = this.#overridesOf(to).filter((each) => mayRunInstead(this.#codebase, calledBy(site), each));
        return [hop, ...overrides.map((each) => ({ ...hop, to: each, via: to }))];
      }),
    ),
  );

  /** The shortest of those with the fewest possible calls. Undefined if there is none. */
  between(from: readonly Code[], goals: ReadonlySet<Definition>, maxDepth = Infinity): Hop[] | undefined {
    for (let guesses = 0; guesses <= MAX_GUESSES; guesses++) {
      const hops = this.#search(from, goals, maxDepth, guesses);
      if (hops) return hops;
    }
    return undefined;
  }

  #search(
    from: readonly Code[],
    goals: ReadonlySet<Definition>,
    maxDepth: number,
    guessesAllowed: number,
  ): Hop[] | undefined {
    interface Trail {
      code: Code;
      guesses: number;
      length: number;
      hop?: Hop;
      before?: Trail;
    }
    const fewestGuesses = new Map<Code, number>(from.map((code) => [code, 0]));
    const queue: Trail[] = from.map((code) => ({ code, guesses: 0, length: 0 }));
    for (const before of queue) {
      if (before.length >= maxDepth || this.#deadline.isUp()) break;
      for (const hop of this.#hopsFrom(before.code)) {
        const guesses = before.guesses + hop.guesses;
        if (guesses > guessesAllowed) continue;
        if (goals.has(hop.to)) {
          const hops = [hop];
          for (let trail = before; trail.hop; trail = trail.before!) hops.unshift(trail.hop);
          return hops;
        }
        // Making an instance runs its constructor, and not the rest of its class.
        if (isContainer(hop.to) || guesses >= (fewestGuesses.get(hop.to) ?? Infinity)) continue;
        fewestGuesses.set(hop.to, guesses);
        queue.push({ code: hop.to, guesses, length: before.length + 1, hop, before });
      }
    }
    return undefined;
  }
}
