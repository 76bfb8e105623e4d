import { createRequire } from "node:module";
import { join } from "node:path";
import { setImmediate as nextTurn, setTimeout as delay } from "node:timers/promises";
import type { Piscina } from "piscina";
import { type CancelFlag, createCancelFlag, requestCancel, throwIfCancelled } from "../../cancel.ts";
import { CancelledError, causeOf } from "../../errors.ts";
import { packageRoot } from "../../package-root.ts";
import type { Progress, Reply, Request } from "./protocol.ts";

/** A cancelled call that has not stopped after this long is stuck, and its thread is given up. */
const stopWithinMs = 3000;
const closeWithinMs = 1000;

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (message: string) => void;
  /** Once such a call runs, an abort waits for its answer: only that tells whether the files have changed. */
  changesFiles?: boolean;
  /** Gives up if the calls before it have not finished by then. */
  patienceMs?: number;
}

/** An engine in a worker thread of its own, started by the first call and replaced by the next if it dies. */
export class EngineThread {
  #pool: Piscina | undefined;
  /** Calls wait here and not in the pool, so that the loss of the thread fails only the one that was running. */
  #queue: Promise<unknown> = Promise.resolve();
  readonly #unfinished = new Set<CancelFlag>();

  /** Rejects as soon as `signal` aborts. The engine stops when it next looks at the flag, and keeps its index. */
  call(request: Omit<Request, "cancel">, options: CallOptions = {}): Promise<Reply> {
    const { signal, changesFiles, patienceMs } = options;
    if (signal?.aborted) return Promise.reject(new CancelledError());
    const cancel = createCancelFlag();
    this.#unfinished.add(cancel);
    return new Promise((succeed, fail) => {
      let hasStarted = false;
      const abort = () => {
        requestCancel(cancel);
        if (!(changesFiles && hasStarted)) fail(new CancelledError());
      };
      const impatience = patienceMs === undefined ? undefined : setTimeout(abort, patienceMs);
      signal?.addEventListener("abort", abort);
      this.#queue = this.#queue
        .then(() => {
          hasStarted = true;
          clearTimeout(impatience);
          return this.#run({ ...request, cancel }, options);
        })
        .then(succeed, fail)
        .finally(() => {
          signal?.removeEventListener("abort", abort);
          this.#unfinished.delete(cancel);
        });
    });
  }

  /** Cancels all calls and ends the thread. A later call starts another. */
  async close(): Promise<void> {
    for (const cancel of this.#unfinished) requestCancel(cancel);
    const orderly = this.#queue.then(() => this.#pool?.run(undefined, { name: "close" })).catch(() => {});
    const timeout = new AbortController();
    await Promise.race([orderly, delay(closeWithinMs, undefined, timeout)]);
    timeout.abort();
    await this.#discard(this.#pool);
  }

  async #run(request: Request, { signal, onProgress }: CallOptions): Promise<Reply> {
    throwIfCancelled(request.cancel);
    const pool = (this.#pool ??= await this.#start());
    const report = ({ progress }: Progress) => signal?.aborted || onProgress?.(progress);
    let watchdog: NodeJS.Timeout | undefined;
    const watch = () => (watchdog = setTimeout(() => void this.#discard(pool), stopWithinMs).unref());
    pool.on("message", report);
    signal?.addEventListener("abort", watch);
    try {
      return (await pool.run(request)) as Reply;
    } catch (error) {
      void this.#discard(pool);
      throw new Error(`canopy's engine failed, and restarts with the next call: ${causeOf(error)}`, { cause: error });
    } finally {
      pool.off("message", report);
      signal?.removeEventListener("abort", watch);
      clearTimeout(watchdog);
    }
  }

  async #start(): Promise<Piscina> {
    // Loading the library (sooner done by require) and starting a thread take milliseconds; Pi gets turns in between.
    await nextTurn();
    const { Piscina } = createRequire(import.meta.url)("piscina") as typeof import("piscina");
    await nextTurn();
    const filename = join(packageRoot, "dist/engine.worker.js");
    // With atomics, an idle worker would block its own event loop.
    const pool = new Piscina({
      filename,
      name: "call",
      minThreads: 1,
      maxThreads: 1,
      atomics: "disabled",
      execArgv: [],
      recordTiming: false,
    });
    pool.on("error", () => void this.#discard(pool));
    return pool;
  }

  async #discard(pool: Piscina | undefined): Promise<void> {
    if (this.#pool === pool) this.#pool = undefined;
    await pool?.destroy();
  }
}
