import { type Stats, lstatSync } from "node:fs";

/** What a path's metadata was just before we read it. A file that is not there has inode -1. */
export interface Stamp {
  path: string;
  inode: number;
  size: number;
  modified: number;
  changed: number;
  /** False if the last change was so recent that another could follow it with the same timestamps. */
  settled: boolean;
}

/** FAT's two seconds, the coarsest timestamps in use, with a margin. */
export const settlingTimeMs = 2500;
/** Where timestamps have fractions of a second, they come from a clock that ticks at least every 16 ms. */
const fineSettlingTimeMs = 40;

/** Whether any change after `now` would show in the timestamps. */
export function isSettled(modified: number, changed: number, now: number): boolean {
  const settlingTime = modified % 1000 === 0 && changed % 1000 === 0 ? settlingTimeMs : fineSettlingTimeMs;
  // A time of modification can be set far ahead; the next write brings it back, which shows.
  return now - changed > settlingTime && Math.abs(now - modified) > settlingTime;
}

const absent = { ino: -1, size: 0, mtimeMs: 0, ctimeMs: 0 };

function metadataOf(path: string): Pick<Stats, keyof typeof absent> {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) ?? absent;
  } catch {
    return absent;
  }
}

/** Take the stamp first and read afterwards, so that a change in between shows up as a difference. */
export function takeStamp(path: string): Stamp {
  const now = Date.now();
  const { ino, size, mtimeMs, ctimeMs } = metadataOf(path);
  const settled = isSettled(mtimeMs, ctimeMs, now);
  return { path, inode: ino, size, modified: mtimeMs, changed: ctimeMs, settled };
}

/** For what will not be asked about again. It proves nothing. */
export const noStamp = (path: string): Stamp => ({ path, inode: -1, size: 0, modified: 0, changed: 0, settled: false });

export function isProvablyUnchanged(stamp: Stamp): boolean {
  if (!stamp.settled) return false;
  const { ino, size, mtimeMs, ctimeMs } = metadataOf(stamp.path);
  return ctimeMs === stamp.changed && mtimeMs === stamp.modified && ino === stamp.inode && size === stamp.size;
}
