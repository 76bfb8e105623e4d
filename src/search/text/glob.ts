// Globs as Pi's own grep and find take them.
import { posix } from "node:path";
import { Script, createContext } from "node:vm";
import picomatch from "picomatch";
import { type CancelFlag, throwIfCancelled } from "../../cancel.ts";
import { UserError, causeOf } from "../../errors.ts";

const MAX_LENGTH = 2000;
const PATHS_PER_TURN = 2000;
const SECONDS_PER_TURN = 2;

/** A glob becomes a backtracking expression, and only a script's timeout can interrupt one of those. */
const callWork = new Script("work()");
const scriptGlobals = createContext();

export class Glob {
  readonly #expression: RegExp;
  readonly #isForNames: boolean;
  readonly #isForFolders: boolean;

  /** `base` is the absolute folder that paths are relative to. */
  constructor(written: string, base: string, ignoreCase: boolean) {
    if (written.length > MAX_LENGTH) throw new UserError(`The glob is longer than ${MAX_LENGTH} characters.`);
    let glob = process.platform === "win32" ? written.replaceAll("\\", "/") : written;
    const folder = posix.join(base.replaceAll("\\", "/"), "/");
    if (glob.startsWith(folder)) glob = `/${glob.slice(folder.length)}`;
    this.#isForFolders = glob.endsWith("/");
    glob = glob.replace(/^(?:\.\/)+/, "").replace(/\/$/, "");
    this.#isForNames = !glob.includes("/");
    // What picomatch reads otherwise than ripgrep and fd: groups, quotes, `{one}`, and `a/**` as `a` itself.
    glob = glob
      .replace(/^\//, "")
      .replace(/\\.|[()|"+]/g, (piece) => (piece.length > 1 ? piece : `\\${piece}`))
      .replace(/(?<!\\)\{([^,{}]+)\}/g, "$1")
      .replace(/\/\*\*$/, "/**/*");
    const options = { dot: true, nocase: ignoreCase, noextglob: true, nonegate: true, posix: true, fastpaths: false };
    try {
      this.#expression = picomatch.makeRe(glob.normalize() || "*", { ...options, strictBrackets: true, debug: true });
    } catch (error) {
      throw new UserError(`Bad glob ${written}: ${causeOf(error).split(" - ")[0]}.`);
    }
  }

  /** A folder ends in `/`. Call it only within `filterPaths`. */
  matches(path: string): boolean {
    const isFolder = path.endsWith("/");
    if (this.#isForFolders && !isFolder) return false;
    const bare = isFolder ? path.slice(0, -1) : path;
    return this.#expression.test((this.#isForNames ? bare.slice(bare.lastIndexOf("/") + 1) : bare).normalize());
  }

  /** Whether it matches the path or a folder above it. */
  covers(path: string): boolean {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) {
      if (this.matches(path.slice(0, end + 1))) return true;
    }
    return this.matches(path);
  }
}

/** As in fd, a glob with no capital matches either case. */
export const smartCaseGlob = (glob: string, base: string) => new Glob(glob, base, glob === glob.toLowerCase());

/** Like `filter`, for a test that uses globs: it can be cancelled, and a runaway glob is an error. */
export function filterPaths<Item>(items: readonly Item[], keeps: (item: Item) => boolean, cancel: CancelFlag): Item[] {
  const kept: Item[] = [];
  for (let start = 0; start < items.length; start += PATHS_PER_TURN) {
    throwIfCancelled(cancel);
    const work = () => kept.push(...items.slice(start, start + PATHS_PER_TURN).filter(keeps));
    try {
      callWork.runInContext(Object.assign(scriptGlobals, { work }), { timeout: SECONDS_PER_TURN * 1000 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new UserError(`The glob took over ${SECONDS_PER_TURN} s to match. Use fewer wildcards.`);
    }
  }
  return kept;
}
