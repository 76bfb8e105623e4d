// Memoisation that ends cycles and long chains without making answers depend on the order of questions.

/** Some ten stack frames each, well within the stack of a worker thread. */
const MAX_DEPTH = 250;
/** Evaluations for one outermost question. Real code needs hundreds. */
const MAX_STEPS = 200_000;

const PENDING = Symbol("pending");

/** A result that rests on a cut. It holds only until the outermost question is answered. */
class Provisional<Result> {
  readonly result: Result;
  constructor(result: Result) {
    this.result = result;
  }
}

/** Shared by all the memos of one resolver. */
export class Recursion {
  depth = 0;
  steps = 0;
  cuts = 0;
  readonly forgetters: (() => void)[] = [];
}

export class Memo<Key, Result> {
  readonly #results = new Map<Key, Result | Provisional<Result> | typeof PENDING>();
  readonly #recursion: Recursion;
  readonly #compute: (key: Key) => Result;
  readonly #whenCut: (key: Key) => Result;

  /** `compute` never gives undefined. `whenCut` stands in where a key needs itself or lies too deep. */
  constructor(recursion: Recursion, compute: (key: Key) => Result, whenCut: (key: Key) => Result) {
    this.#recursion = recursion;
    this.#compute = compute;
    this.#whenCut = whenCut;
  }

  get(key: Key): Result {
    const recursion = this.#recursion;
    const known = this.#results.get(key);
    if (known !== undefined && known !== PENDING && !(known instanceof Provisional)) return known;
    if (known !== undefined || recursion.depth >= MAX_DEPTH || recursion.steps >= MAX_STEPS) {
      recursion.cuts++;
      return known instanceof Provisional ? known.result : this.#whenCut(key);
    }

    const cutsBefore = recursion.cuts;
    this.#results.set(key, PENDING);
    recursion.depth++;
    recursion.steps++;
    let isFinal = false;
    try {
      const result = this.#compute(key);
      isFinal = recursion.cuts === cutsBefore;
      this.#results.set(key, isFinal ? result : new Provisional(result));
      return result;
    } finally {
      if (!isFinal) recursion.forgetters.push(() => this.#results.delete(key));
      if (--recursion.depth === 0) {
        recursion.steps = 0;
        if (recursion.forgetters.length > 0) for (const forget of recursion.forgetters.splice(0)) forget();
      }
    }
  }
}

/** A function of one key, computed once per key. For work that cannot need itself. */
export function cached<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined && !results.has(key)) results.set(key, (result = compute(key)));
    return result as Result;
  };
}
