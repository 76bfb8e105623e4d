import { addon } from "../native/addon.ts";
import { isSettled } from "../workspace/stamp.ts";

const Column = { fingerprint: 0, size: 1, modified: 2, changed: 3 };
const WIDTH = 4;

/** Equals no fingerprint, not even itself. */
export const UNTRUSTED = NaN;

export const packPaths = (paths: readonly string[]) => Buffer.from(`${paths.join("\0")}\0`);

/** The metadata of many files. Take it before reading them, so that a change in between shows the next time. */
export class Stamps {
  readonly #now = Date.now();
  readonly #numbers: Float64Array;

  constructor(root: string, packedPaths: Buffer, count: number) {
    this.#numbers = addon().stampFiles(root, packedPaths, count);
  }

  /** Changes whenever the file does, provided that it `isSettled`. */
  fingerprint(index: number): number {
    return this.#numbers[index * WIDTH + Column.fingerprint]!;
  }

  size(index: number): number {
    return this.#numbers[index * WIDTH + Column.size]!;
  }

  /** False for a missing file, and for one changed so recently that another change could leave the same stamp. */
  isSettled(index: number): boolean {
    const row = index * WIDTH;
    const numbers = this.#numbers;
    return (
      this.fingerprint(index) !== 0 &&
      isSettled(numbers[row + Column.modified]!, numbers[row + Column.changed]!, this.#now)
    );
  }
}
