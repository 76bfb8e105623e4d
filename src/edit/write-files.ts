// Puts new bytes into files, in all of them or in none.
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { UserError, causeOf, isMissing } from "../errors.ts";
import { namesIn } from "../index/cache-folder.ts";

export interface FileWrite {
  /** Absolute, with symbolic links resolved. */
  path: string;
  /** What the file must still hold; undefined if that does not matter. */
  before: Buffer | undefined;
  after: Buffer;
  /** A new name in an existing folder, which must be free. */
  moveTo?: string | undefined;
}

/** A write that has taken all the room it needs and not yet touched its file. */
interface Prepared {
  apply(): void;
  discard(): void;
}

const DRAFT_NAME = /^\.canopy-[0-9a-z]+\.draft$/;
const ABANDONED_AFTER_MS = 10 * 60 * 1000;
/** The folder takes no new file, the owner cannot be kept, or the file is a mount point or held open on Windows. */
const NOT_REPLACEABLE = ["EACCES", "EPERM", "EROFS", "EINVAL", "EBUSY", "EXDEV"];
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const isNotReplaceable = (error: unknown) => NOT_REPLACEABLE.includes((error as NodeJS.ErrnoException).code ?? "");
const randomName = () => Math.random().toString(36).slice(2);

function removeIfPossible(path: string): void {
  try {
    fs.unlinkSync(path);
  } catch {
    // It is gone already, or does no harm.
  }
}

/** On the disk when this returns, with the owner and mode of `like`. A failure leaves nothing behind. */
function createFile(path: string, bytes: Buffer, mode: number, like?: fs.Stats): void {
  const descriptor = fs.openSync(path, "wx", mode);
  try {
    fs.writeFileSync(descriptor, bytes);
    const own = fs.fstatSync(descriptor);
    if (like && (own.uid !== like.uid || own.gid !== like.gid)) fs.fchownSync(descriptor, like.uid, like.gid);
    // Last, since a write or a new owner clears the set-id bits.
    if (like) fs.fchmodSync(descriptor, like.mode & 0o7777);
    fs.fsyncSync(descriptor);
  } catch (error) {
    removeIfPossible(path);
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}

function overwrite(descriptor: number, bytes: Buffer, oldLength: number): void {
  const writeRange = (start: number, end: number) => {
    for (let at = start; at < end;) at += fs.writeSync(descriptor, bytes, at, end - at, at);
  };
  // The new end comes first, so that a full disk fails before any old byte is touched.
  writeRange(oldLength, bytes.length);
  writeRange(0, Math.min(oldLength, bytes.length));
  fs.ftruncateSync(descriptor, bytes.length);
  fs.fsyncSync(descriptor);
}

function keepCopy(path: string, bytes: Buffer): string {
  const name = `${basename(path).slice(0, 50)}.${randomName()}.canopy-original`;
  const keepIn = (folder: string) => (createFile(join(folder, name), bytes, 0o600), join(folder, name));
  try {
    return keepIn(dirname(path));
  } catch (error) {
    if (!isNotReplaceable(error)) throw error;
    return keepIn(tmpdir());
  }
}

/** For a file that must remain the same inode. No single step does that, so a copy holds the original meanwhile. */
function prepareInPlace({ path, after }: FileWrite): Prepared {
  const original = fs.readFileSync(path);
  const copy = keepCopy(path, original);
  let isTorn = false;
  return {
    apply() {
      const descriptor = fs.openSync(path, "r+");
      try {
        overwrite(descriptor, after, original.length);
      } catch (error) {
        try {
          fs.ftruncateSync(descriptor, original.length);
          if (!fs.readFileSync(path).equals(original)) overwrite(descriptor, original, original.length);
        } catch {
          isTorn = true;
        }
        if (!isTorn) throw error;
        throw new Error(`${causeOf(error)}. It is damaged; its original is in ${copy}`, { cause: error });
      } finally {
        fs.closeSync(descriptor);
      }
    },
    discard: () => isTorn || removeIfPossible(copy),
  };
}

function prepare(write: FileWrite): Prepared {
  const { path, after } = write;
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  // A rename would replace even a read-only file.
  if (stats) fs.accessSync(path, fs.constants.W_OK);
  else fs.mkdirSync(dirname(path), { recursive: true });
  if (stats && stats.nlink > 1) return prepareInPlace(write);

  const draft = join(dirname(path), `.canopy-${randomName()}.draft`);
  try {
    createFile(draft, after, stats ? 0o600 : 0o666, stats);
  } catch (error) {
    if (stats && isNotReplaceable(error)) return prepareInPlace(write);
    throw error;
  }
  return {
    apply() {
      try {
        fs.renameSync(draft, path);
      } catch (error) {
        if (!stats || !isNotReplaceable(error)) throw error;
        applyAlone(prepareInPlace(write));
      }
    },
    discard: () => removeIfPossible(draft),
  };
}

function applyAlone(prepared: Prepared): void {
  try {
    prepared.apply();
  } finally {
    prepared.discard();
  }
}

function checkUnchanged({ path, before }: FileWrite): void {
  try {
    if (!before || fs.readFileSync(path).equals(before)) return;
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
  throw new Error("something else has just changed it");
}

function checkFree({ path, moveTo }: FileWrite): void {
  const taken = moveTo !== undefined && fs.lstatSync(moveTo, { throwIfNoEntry: false });
  // Where letter case does not count, a name that differs only in that finds the file itself.
  const isSame = taken && path.toLowerCase() === moveTo.toLowerCase() && taken.ino === fs.statSync(path).ino;
  if (taken && !isSame) throw new Error(`${moveTo} exists already`);
}

/** Gives the files that could not be put back. */
function undo(writes: readonly FileWrite[], moved: number): string[] {
  return writes.flatMap(({ path, before, after, moveTo }, index) => {
    try {
      if (moveTo !== undefined && index < moved) fs.renameSync(moveTo, path);
      if (!before) return path;
      const back = { path, before: after, after: before };
      checkUnchanged(back);
      applyAlone(prepare(back));
      return [];
    } catch {
      return path;
    }
  });
}

/** A process that is killed while it writes a draft cannot remove it. */
function removeAbandonedDrafts(folder: string): void {
  for (const name of namesIn(folder).filter((each) => DRAFT_NAME.test(each))) {
    const stats = fs.lstatSync(join(folder, name), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) removeIfPossible(join(folder, name));
  }
}

/** Keeps each file's mode, owner and links. Throws a UserError, having put back what it wrote, if any write fails. */
export function writeFiles(writes: readonly FileWrite[]): void {
  const prepared: Prepared[] = [];
  let [current, applied, moved] = [0, 0, 0];
  const forEach = (step: (write: FileWrite) => unknown) => writes.forEach((write, at) => ((current = at), step(write)));
  // With a listener, Ctrl-C cannot end the process in the middle of synchronous work.
  const hold = () => {};
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    for (const folder of new Set(writes.map(({ path }) => dirname(path)))) removeAbandonedDrafts(folder);
    forEach((write) => prepared.push(prepare(write)));
    forEach(checkUnchanged);
    forEach(checkFree);
    forEach(() => (prepared[current]!.apply(), applied++));
    forEach(({ path, moveTo }) => (moveTo === undefined || fs.renameSync(path, moveTo), moved++));
  } catch (error) {
    const left = undo(writes.slice(0, applied), moved);
    const state = left.length > 0 ? `Written, and could not be put back: ${left.join(", ")}.` : "Nothing was written.";
    throw new UserError(`${state} Cannot write ${writes[current]!.path}: ${causeOf(error)}.`);
  } finally {
    for (const each of prepared) each.discard();
    for (const signal of SIGNALS) process.off(signal, hold);
  }
}
