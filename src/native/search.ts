// Searches files for text or code on the addon's threads.
import { type CancelFlag, createCancelFlag, requestCancel, throwIfCancelled } from "../cancel.ts";
import type { StartSearch } from "./addon.ts";
import { FILE_STATUSES, type FileStatus } from "./vocabulary.ts";

export const GoalKind = { branch: 0, token: 1, leaf: 2, namedNode: 3, anyNode: 4, gap: 5 } as const;

export const SEARCH_SECONDS = 60;
const POLL_MS = 20;

/** As native/search/file_search.cc writes it. */
interface WrittenReport<Hit> {
  item: number;
  status: number;
  detail: string;
  errorLine: number;
  total: number;
  hits: Hit[];
}

/** Of a file that has hits or a syntax error, or was refused, perhaps after some hits. */
export interface FileReport<Hit> {
  path: string;
  status: FileStatus;
  statusDetail: string;
  /** Of the first syntax error, or 0. */
  errorLine: number;
  total: number;
  /** The first of them, or none if earlier files have all that are wanted. */
  hits: Hit[];
}

export interface Search {
  root: string;
  paths: readonly string[];
  /** How many hits to describe, in the order of the paths. All are counted. */
  wanted: number;
  cancel: CancelFlag;
  seconds?: number;
}

export interface Searched<Hit> {
  /** In the order of the paths. */
  reports: FileReport<Hit>[];
  /** How many files were not finished in the time allowed. */
  unreached: number;
}

export async function searchFiles<Hit, Pattern>(
  start: StartSearch<Pattern>,
  pattern: Pattern,
  { root, paths, wanted, cancel, seconds = SEARCH_SECONDS }: Search,
): Promise<Searched<Hit>> {
  const stop = createCancelFlag();
  const deadline = Date.now() + seconds * 1000;
  const batches: ArrayBuffer[] = [];
  let reached = 0;
  let timer: NodeJS.Timeout | undefined;
  await new Promise<void>((finish) => {
    start(pattern, Math.min(wanted, Number.MAX_SAFE_INTEGER), root, paths, stop, (items, batch, isLast) => {
      reached += items.length;
      batches.push(batch);
      if (isLast) finish();
    });
    timer = setInterval(() => {
      const isCancelled = Atomics.load(cancel, 0) !== 0;
      if (isCancelled || Date.now() >= deadline) requestCancel(stop);
      // A thread may be within a call of RE2, and nothing that it finds is needed now.
      if (isCancelled) finish();
    }, POLL_MS);
  }).finally(() => clearInterval(timer));
  throwIfCancelled(cancel);

  const reports = batches
    .flatMap((batch) => JSON.parse(`[${Buffer.from(batch).toString().slice(0, -1)}]`) as WrittenReport<Hit>[])
    .sort((a, b) => a.item - b.item)
    .map(({ item, status, detail, errorLine, total, hits }) => {
      return { path: paths[item]!, status: FILE_STATUSES[status]!, statusDetail: detail, errorLine, total, hits };
    });
  const finished = reports.filter(({ status }) => status !== "cancelled");
  return { reports: finished, unreached: paths.length - reached + reports.length - finished.length };
}
