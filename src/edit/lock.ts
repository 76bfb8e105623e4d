// A lock among threads and processes, for work that is short and synchronous.
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";

/** A holder that lives on but has not finished by then was a thread that ended, or a process that is stopped. */
const ABANDONED_AFTER_MS = 15_000;
const POLL_MS = 2;

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

function isAbandoned(path: string): boolean {
  try {
    if (Math.abs(Date.now() - statSync(path).mtimeMs) > ABANDONED_AFTER_MS) return true;
    const holder = Number(readFileSync(path, "latin1"));
    // Signal 0 only asks whether the process exists.
    if (holder > 0) process.kill(holder, 0);
    return false;
  } catch (error) {
    // The holder may have finished and another taken its place, so a dead one counts only while it is still named.
    return codeOf(error) === "ESRCH" && isStillHeldByTheDead(path);
  }
}

function isStillHeldByTheDead(path: string): boolean {
  try {
    return !process.kill(Number(readFileSync(path, "latin1")), 0);
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** False if no lock can be made at that place at all. */
function acquire(path: string): boolean {
  for (;;) {
    try {
      writeFileSync(path, String(process.pid), { flag: "wx" });
      return true;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") return false;
    }
    if (isAbandoned(path)) rmSync(path, { force: true });
    else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
}

/** Where the lock's folder cannot be written, the work runs without it. */
export function withLock<Result>(path: string, work: () => Result): Result {
  const isHeld = acquire(path);
  try {
    return work();
  } finally {
    if (isHeld) rmSync(path, { force: true });
  }
}
