// All that hosts and tools do with the backend. It is bundled into a file of its own, which loads only when a backend is
// set. That file shares no classes with its callers, so failures are returned and not thrown.
import open from "open";
import type { CancelFlag } from "../../cancel.ts";
import { UserError, causeOf } from "../../errors.ts";
import { existingPath } from "../../workspace/locate.ts";
import { chosenAddress } from "./address.ts";
import { Backend, BackendError, IN_BACKGROUND, WHILE_USER_WAITS } from "./backend.ts";
import { logIn, logOut } from "./login.ts";
import { type TeamHit, type TeamQuery, findInBackend } from "./results.ts";
import { type SyncedRepository, syncWorkspace } from "./sync.ts";

export type Task = { kind: "sync"; cwd: string } | { kind: "login"; token?: string } | { kind: "logout" };

export interface Outcome {
  /** One line. */
  summary: string;
  failed: boolean;
  repositories?: SyncedRepository[];
}

const SEARCH_DEADLINE_MS = 3000;
/** After a backend has kept one answer waiting, the next ones do not ask it. */
const PAUSE_AFTER_SILENCE_MS = 30_000;
const LONGEST_PAUSE_MS = 600_000;
const POLL_MS = 50;

let pause: { base: string; until: number; problem: string } | undefined;

function summarise(repositories: SyncedRepository[]): Outcome {
  const total = (field: "files" | "uploaded" | "removed") => repositories.reduce((sum, each) => sum + each[field], 0);
  const troubled = repositories.find(({ problem }) => problem);
  const counts = `files: ${total("files")}, uploaded: ${total("uploaded")}, removed: ${total("removed")}`;
  const scope = repositories.length === 1 ? repositories[0]!.name : `${repositories.length} repositories`;
  if (troubled)
    return { summary: `Not in sync with ${troubled.name}: ${troubled.problem}`, failed: true, repositories };
  const summary =
    repositories.length > 0 ? `Synced ${scope} (${counts}).` : "No project's git repository here to sync.";
  return { summary, failed: false, repositories };
}

export async function perform(task: Task, onProgress: (message: string) => void): Promise<Outcome> {
  const visit = (url: string) => {
    onProgress(`Log in at ${url}`);
    // Where no browser opens, the user has the address.
    open(url).then(
      (opener) => opener.on("error", () => {}),
      () => {},
    );
  };
  try {
    const address = chosenAddress();
    if (task.kind === "sync") {
      const { path, isFile } = existingPath(task.cwd);
      if (isFile) throw new UserError(`${task.cwd} is a file. Give a folder.`);
      return summarise(await syncWorkspace(new Backend(address, IN_BACKGROUND), path, onProgress));
    }
    return {
      summary: await (task.kind === "login" ? logIn(address, task.token, visit) : logOut(address)),
      failed: false,
    };
  } catch (error) {
    return { summary: causeOf(error), failed: true };
  }
}

export async function searchTeam(
  query: TeamQuery,
  cwd: string,
  cancel?: CancelFlag,
): Promise<{ hits: TeamHit[]; problem?: string }> {
  const stop = new AbortController();
  const deadline = AbortSignal.timeout(SEARCH_DEADLINE_MS);
  const watch = setInterval(
    () => (deadline.aborted || (cancel && Atomics.load(cancel, 0))) && stop.abort(deadline.reason),
    POLL_MS,
  );
  let base = "";
  try {
    const address = chosenAddress();
    base = address.base;
    if (pause?.base === base && Date.now() < pause.until) return { hits: [], problem: pause.problem };
    return { hits: await findInBackend(new Backend(address, WHILE_USER_WAITS, stop.signal), query, cwd) };
  } catch (error) {
    const problem = causeOf(error);
    const asked = error instanceof BackendError ? Math.min(error.retryAfterMs, LONGEST_PAUSE_MS) : 0;
    pause = { base, problem, until: Date.now() + (deadline.aborted ? PAUSE_AFTER_SILENCE_MS : asked) };
    return { hits: [], problem };
  } finally {
    clearInterval(watch);
  }
}
