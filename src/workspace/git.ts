import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError, isMissing } from "../errors.ts";
import { readText } from "./text.ts";

export interface Repository {
  workTree: string;
  /** Holds this work tree's HEAD and index. */
  gitDir: string;
  /** What all work trees of the repository share. It differs from `gitDir` in a linked work tree only. */
  commonDir: string;
}

/** The repository whose work tree starts at `folder`. Reads git's own files, which is far quicker than starting git. */
export function repositoryAt(folder: string): Repository | undefined {
  const dotGit = join(folder, ".git");
  if (!existsSync(dotGit)) return undefined;
  try {
    const pointer = statSync(dotGit).isDirectory() ? "." : /^gitdir: (.+)/.exec(readText(dotGit) ?? "")?.[1];
    if (pointer === undefined) return undefined;
    const gitDir = pointer === "." ? dotGit : resolve(folder, pointer);
    if (!existsSync(join(gitDir, "HEAD"))) return undefined;
    return { workTree: folder, gitDir, commonDir: resolve(gitDir, readText(join(gitDir, "commondir"))?.trim() ?? ".") };
  } catch {
    // Git does not take an unreadable .git for a repository either.
    return undefined;
  }
}

export function repositoryAround(folder: string): Repository | undefined {
  return repositoryAt(folder) ?? (dirname(folder) === folder ? undefined : repositoryAround(dirname(folder)));
}

// A git hook sets these for its own repository, which need not be the one that we ask about.
const redirections = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
// Reading must take no lock and start no monitor that the repository names; paths are never patterns.
const safeOptions = ["--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false"];

function optionsFor(cwd: string) {
  const env = { ...process.env, ...redirections, GIT_TERMINAL_PROMPT: "0" };
  return { cwd, env, encoding: "buffer", maxBuffer: Infinity, windowsHide: true } as const;
}

function failureOf(args: readonly string[], error: Error, complaint: Buffer | undefined): UserError {
  const cause = isMissing(error) ? "git is not installed" : complaint?.toString().trim() || error.message;
  return new UserError(`git ${args[0]} failed: ${cause}`);
}

/**
 * Runs git in `cwd`, with no shell, and returns its output. A failure is a UserError with git's message.
 * Put `--end-of-options` before a user's revisions and `--` before a user's paths.
 */
export async function runGit(cwd: string, args: readonly string[]): Promise<Buffer> {
  const { execFile } = await import("node:child_process");
  return new Promise((succeed, fail) => {
    execFile("git", [...safeOptions, ...args], optionsFor(cwd), (error, output, complaint) =>
      error ? fail(failureOf(args, error, complaint)) : succeed(output),
    ).stdin?.end();
  });
}

/** As `runGit`, with `input` for git to read, and for callers that cannot wait, such as the resolver. */
export function runGitSync(cwd: string, args: readonly string[], input: string): Buffer {
  const { execFileSync } = process.getBuiltinModule("node:child_process");
  try {
    return execFileSync("git", [...safeOptions, ...args], {
      ...optionsFor(cwd),
      input: Buffer.from(input),
      stdio: "pipe",
    });
  } catch (error) {
    throw failureOf(args, error as Error, (error as { stderr?: Buffer }).stderr);
  }
}

/** The records that a git command prints when `args` has `-z`. */
export async function gitRecords(cwd: string, args: readonly string[]): Promise<string[]> {
  return (await runGit(cwd, args)).toString().split("\0").slice(0, -1);
}
