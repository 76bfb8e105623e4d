import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Piscina } from "piscina";
import { throwIfCancelled } from "../cancel.ts";
import { packageRoot } from "../package-root.ts";
import { type Descent, type DescentResult, descend } from "./descend.ts";
import type { Listing } from "./listing.ts";

const entriesPerWorkerTask = 4000;
// Small, so that this thread soon comes back to hand out more work.
const entriesPerOwnTask = 500;
const foldersPerTask = 200;

/** Finishes a large descent on a pool of threads. This thread joins in, so the pool's start costs no time. */
export async function descendInParallel(descent: Descent, collect: (listings: Listing[]) => void): Promise<void> {
  const threads = Math.max(1, Math.min(4, availableParallelism() - 1));
  const filename = join(packageRoot, "dist/walk.worker.js");
  const pool = new Piscina<Descent, DescentResult>({
    filename,
    minThreads: threads,
    maxThreads: threads,
    execArgv: [],
  });
  // A thread's failure also rejects its task, and is reported from there.
  pool.on("error", () => {});

  const pending = [...descent.pending];
  const arrived: DescentResult[] = [];
  const running = new Set<Promise<unknown>>();
  let failure: Error | undefined;
  const share = (quota: number): Descent => {
    const count = Math.min(foldersPerTask, Math.ceil(pending.length / (threads + 1)));
    return { ...descent, quota, pending: pending.splice(-count) };
  };

  try {
    while (pending.length > 0 || running.size > 0) {
      while (pending.length > 1 && running.size < 2 * threads) {
        const task: Promise<unknown> = pool
          .run(share(entriesPerWorkerTask))
          .then((result) => arrived.push(result))
          .catch((error: Error) => (failure = error))
          .finally(() => running.delete(task));
        running.add(task);
      }
      if (pending.length > 0) arrived.push(descend(share(entriesPerOwnTask)));
      await (arrived.length > 0 ? nextTurn() : Promise.race(running));
      throwIfCancelled(descent.cancel);
      if (failure) throw failure;
      for (const result of arrived.splice(0)) {
        collect(result.listings);
        for (const folder of result.pending) pending.push(folder);
      }
    }
  } finally {
    await pool.destroy();
  }
}
