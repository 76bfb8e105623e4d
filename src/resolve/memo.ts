// Memoisation that ends cycles and long chains without making answers depend on the order of questions.

import { Definition, type Expression, type SourceFile } from "../native/facts/index.ts";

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
  readonly provisional: [table: unknown[], id: number][] = [];

  finishQuestion(): void {
    this.steps = 0;
    for (let slot; (slot = this.provisional.pop());) slot[0][slot[1]] = undefined;
  }
}

type Stored<Result> = Result | Provisional<Result> | typeof PENDING | undefined;

/** Keeps results in an array for each file, by the id of the definition or expression: far cheaper than hashing. */
export class Memo<Key extends Definition | Expression, Result> {
  readonly #tables = new Map<SourceFile, Stored<Result>[]>();
  /** For made-up facts, which have no id. */
  readonly #others = new Map<Key, [Stored<Result>]>();
  readonly #recursion: Recursion;
  readonly #compute: (key: Key) => Result;
  readonly #whenCut: (key: Key) => Result;
  #lastFile: SourceFile | undefined;
  #lastTable: Stored<Result>[] = [];

  /** `compute` never gives undefined. `whenCut` stands in where a key needs itself or lies too deep. */
  constructor(recursion: Recursion, compute: (key: Key) => Result, whenCut: (key: Key) => Result) {
    this.#recursion = recursion;
    this.#compute = compute;
    this.#whenCut = whenCut;
  }

  #tableFor(key: Key): Stored<Result>[] {
    if (key.id === 0) {
      if (!this.#others.has(key)) this.#others.set(key, [undefined]);
      return this.#others.get(key)!;
    }
    const { file } = key;
    if (file === this.#lastFile) return this.#lastTable;
    let table = this.#tables.get(file);
    if (!table) {
      table = new Array<Stored<Result>>(key instanceof Definition ? file.definitionSlots : file.expressionSlots);
      this.#tables.set(file, table);
    }
    this.#lastFile = file;
    return (this.#lastTable = table);
  }

  /** Empties the table in place, so that young results die young even if the table itself is old. */
  forget(file: SourceFile): void {
    this.#tables.get(file)?.fill(undefined);
    this.#tables.delete(file);
    this.#lastFile = undefined;
  }

  get(key: Key): Result {
    const recursion = this.#recursion;
    const table = this.#tableFor(key);
    const known = table[key.id];
    if (known !== undefined && known !== PENDING && !(known instanceof Provisional)) return known;
    if (known !== undefined || recursion.depth >= MAX_DEPTH || recursion.steps >= MAX_STEPS) {
      recursion.cuts++;
      return known instanceof Provisional ? known.result : this.#whenCut(key);
    }

    const cutsBefore = recursion.cuts;
    table[key.id] = PENDING;
    recursion.depth++;
    recursion.steps++;
    let isFinal = false;
    try {
      const result = this.#compute(key);
      isFinal = recursion.cuts === cutsBefore;
      table[key.id] = isFinal ? result : new Provisional(result);
      return result;
    } finally {
      if (!isFinal) recursion.provisional.push([table, key.id]);
      if (--recursion.depth === 0) recursion.finishQuestion();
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
