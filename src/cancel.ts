import { CancelledError } from "./errors.ts";

/** One shared integer that any thread may set and that long work, the C++ side included, polls. Nonzero cancels. */
export type CancelFlag = Int32Array;

export const createCancelFlag = (): CancelFlag => new Int32Array(new SharedArrayBuffer(4));

export function requestCancel(flag: CancelFlag): void {
  Atomics.store(flag, 0, 1);
}

export function throwIfCancelled(flag: CancelFlag | undefined): void {
  if (flag && Atomics.load(flag, 0) !== 0) throw new CancelledError();
}
