// The team backend in Pi: its commands, its widget, and the sync at start-up. It is bundled into dist/team-companion.js,
// which is loaded only if a backend is set. The work itself is done in other threads.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { causeOf } from "../../errors.ts";
import { packageRoot } from "../../package-root.ts";
import { hasTeamBackend } from "../../search/team/address.ts";
import { isLoopback } from "../../search/team/conventions.ts";
import type { Outcome, Task } from "../../search/team/team-client.ts";
import { reportOf } from "../../tools/team-report.ts";

export interface TeamHost {
  agentFolder: string;
  /** The text of search_codebase for a query. */
  search(query: string, cwd: string): Promise<string>;
  tell(ctx: ExtensionContext, message: string, level: "info" | "warning"): void;
}

const WIDGET_KEY = "canopy-team";
/** In Pi's agent folder. While it exists, the widget is hidden. */
const HIDDEN_MARKER = "canopy-hide-codebase";

/** File names and source must not steer the terminal. */
const plain = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, "");

/** Runs one task at a time: a new one ends the one before. */
class TaskThread {
  #worker: Worker | undefined;

  /** Undefined if the task was ended. */
  run(task: Task, onProgress: (message: string) => void): Promise<Outcome | undefined> {
    void this.end();
    const worker = new Worker(join(packageRoot, "dist/team.worker.js"), { workerData: task, execArgv: [] });
    this.#worker = worker;
    return new Promise((finish) => {
      const whileCurrent = (message: string | Outcome) => {
        if (this.#worker !== worker) return;
        if (typeof message === "string") return onProgress(message);
        finish(message);
        void this.end();
      };
      worker.on("message", whileCurrent);
      worker.on("error", (error) => whileCurrent({ summary: causeOf(error), failed: true }));
      worker.on("exit", () => finish(undefined));
    });
  }

  async end(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.terminate();
  }
}

/** PI_OFFLINE rules out the network traffic that nobody asked for. A backend on this machine makes none. */
function maySyncUnasked(): boolean {
  const { PI_OFFLINE = "", PI_CODEBASE_API_URL: url = "" } = process.env;
  return !/^(?:1|true|yes)$/i.test(PI_OFFLINE) || !URL.canParse(url) || isLoopback(new URL(url).hostname);
}

export function joinTeam(pi: ExtensionAPI, host: TeamHost): void {
  if (!hasTeamBackend()) return;
  const [syncThread, loginThread] = [new TaskThread(), new TaskThread()];
  const marker = join(host.agentFolder, HIDDEN_MARKER);
  let isHidden = existsSync(marker);
  let status = "";
  // Pi's context must not be used after its session.
  let isOver = false;

  const show = (ctx: ExtensionContext, message = status) => {
    status = message;
    ctx.ui.setWidget(WIDGET_KEY, isHidden ? undefined : [`Team index: ${plain(status)}`]);
  };
  const tell = (ctx: ExtensionContext, outcome: Outcome) =>
    host.tell(ctx, plain(reportOf(outcome)), outcome.failed ? "warning" : "info");
  const sync = async (ctx: ExtensionContext) => {
    show(ctx, "Syncing");
    const outcome = await syncThread.run({ kind: "sync", cwd: ctx.cwd }, (message) => show(ctx, message));
    if (outcome) show(ctx, outcome.summary);
    return outcome;
  };
  /** In the terminal the user works on meanwhile. Elsewhere Pi may exit as soon as the command returns. */
  const command = (name: string, description: string, run: (line: string, ctx: ExtensionContext) => unknown) =>
    pi.registerCommand(`codebase-${name}`, {
      description,
      async handler(line, ctx) {
        const work = (async () => await run(line.trim(), ctx))().catch((error) =>
          isOver ? undefined : host.tell(ctx, causeOf(error), "warning"),
        );
        if (ctx.mode !== "tui") await work;
      },
    });

  pi.on("session_start", (_event, ctx) => {
    isOver = false;
    if (maySyncUnasked()) void sync(ctx);
    else show(ctx, "Not synced, as PI_OFFLINE is set. /codebase-reindex syncs anyway.");
  });
  pi.on("session_shutdown", async () => {
    isOver = true;
    await Promise.all([syncThread.end(), loginThread.end()]);
  });

  command("login", "Log in to the team backend in the browser, or with a token given here", async (token, ctx) => {
    const outcome = await loginThread.run({ kind: "login", token }, (message) => host.tell(ctx, message, "info"));
    if (outcome) tell(ctx, outcome);
    if (outcome && !outcome.failed) await sync(ctx);
  });
  command("logout", "Log out of the team backend", async (_line, ctx) => {
    await syncThread.end();
    const outcome = await loginThread.run({ kind: "logout" }, () => {});
    if (!outcome) return;
    show(ctx, outcome.summary);
    tell(ctx, outcome);
  });
  command("reindex", "Upload what has changed to the team backend now", async (_line, ctx) => {
    const outcome = await sync(ctx);
    if (outcome) tell(ctx, outcome);
  });
  command("search", "Search this workspace and the team backend", async (query, ctx) => {
    if (!query) return host.tell(ctx, "Usage: /codebase-search what you are looking for", "warning");
    host.tell(ctx, plain(await host.search(query, ctx.cwd)), "info");
  });
  command("hide", "Hide the team backend's status", (_line, ctx) => {
    isHidden = true;
    show(ctx);
    mkdirSync(host.agentFolder, { recursive: true });
    writeFileSync(marker, "");
  });
  command("show", "Show the team backend's status", (_line, ctx) => {
    isHidden = false;
    show(ctx);
    rmSync(marker, { force: true });
  });
}
