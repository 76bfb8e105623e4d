// Embeds in a process of its own, at the lowest priority: neither a download nor the model's work can delay an answer,
// and the process can be ended at any moment, which a thread inside the inference runtime cannot.
import type { ChildProcess } from "node:child_process";
import { join } from "node:path";
import { BroadcastChannel } from "node:worker_threads";
import { causeOf } from "../../errors.ts";
import { packageRoot } from "../../package-root.ts";
import type { EmbedOptions } from "./embed-workspace.ts";

export type Job = { root: string } & Pick<EmbedOptions, "scope" | "excludeDirs" | "maxFileSize">;

export interface Report {
  progress?: string;
  problem?: string;
}

/** A host that listens there hears of the progress, and gets an empty text when the work has ended. */
export const PROGRESS_CHANNEL = "canopy-embedding";
/** A command has closed its engine by then, so that only one which goes on running starts anything. */
const START_AFTER_MS = 250;
const RETRY_AFTER_MS = 10 * 60 * 1000;

/** Workspaces take turns. */
let queue = Promise.resolve();

export class BackgroundEmbedding {
  /** What was last heard. */
  report: Report = {};
  #timer: NodeJS.Timeout | undefined;
  #child: ChildProcess | undefined;
  #retryAt = 0;

  /** Does nothing while a job waits or runs, or soon after one has failed. */
  start(job: Job): void {
    if (this.#timer || Date.now() < this.#retryAt) return;
    const run = async () => {
      await this.#run(job).catch((error) => (this.report = { problem: causeOf(error) }));
      if (this.report.problem) this.#retryAt = Date.now() + RETRY_AFTER_MS;
      this.#timer = this.#child = undefined;
    };
    this.#timer = setTimeout(() => void (queue = queue.then(run)), START_AFTER_MS).unref();
  }

  async #run(job: Job): Promise<void> {
    const { fork } = await import("node:child_process");
    if (!this.#timer) return;
    // Where Pi is an executable made by Bun, the variable makes it run the script and not Pi.
    const env = { ...process.env, BUN_BE_BUN: "1" };
    const script = join(packageRoot, "dist/embedding.worker.js");
    const child = (this.#child = fork(script, { env, execArgv: [], stdio: ["ignore", "ignore", "ignore", "ipc"] }));
    const channel = new BroadcastChannel(PROGRESS_CHANNEL).unref();
    this.report = {};
    child.on("message", (report: Report) => channel.postMessage((this.report = report).progress ?? ""));
    child.unref();
    child.channel?.unref();
    try {
      const status = await new Promise((end, fail) => child.on("close", end).on("error", fail).send(job));
      if (status !== 0) throw new Error("The process that embeds ended early.");
    } finally {
      channel.postMessage("");
      channel.close();
    }
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#child?.kill();
  }
}
