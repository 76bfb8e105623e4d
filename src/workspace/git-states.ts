// Two states of a repository (a commit, the index or the work tree), each told by how it differs from the work tree.
import { UsageError, UserError } from "../errors.ts";
import { gitRecords, repositoryAround, runGit, runGitSync } from "./git.ts";
import { relativePath } from "./locate.ts";

/** What a state has at a path. */
export interface Entry {
  /** Git's object; none for what is only in the work tree. */
  id: string | undefined;
  mode: string;
}

/** By root-relative path; undefined where the state has nothing. All other paths are as in the work tree. */
export type State = Map<string, Entry | undefined>;

export interface Comparison {
  /** Says what is compared, such as "staged changes against HEAD". */
  label: string;
  /** These three have the same paths. */
  before: State;
  after: State;
  workTree: State;
  endsAtWorkTree: boolean;
  untracked: ReadonlySet<string>;
  /** Unmerged paths, with how they conflict. None in a range. */
  conflicts: ReadonlyMap<string, string>;
}

export interface Selection {
  /** A ref, or a range: `a..b`, `a...b` or `a^!`. */
  base?: string | undefined;
  staged?: boolean | undefined;
}

const CONFLICTS: Record<string, string> = {
  DD: "both deleted",
  AU: "added by us",
  UD: "deleted by them",
  UA: "added by them",
  DU: "deleted by us",
  AA: "both added",
  UU: "both modified",
};

const entryOf = (mode: string, id?: string): Entry | undefined => (/^0+$/.test(mode) ? undefined : { mode, id });

export const areSame = (a: Entry | undefined, b: Entry | undefined) =>
  a === b || (a?.id !== undefined && a.id === b?.id && a.mode === b.mode);

const output = async (cwd: string, args: string[]) => (await runGit(cwd, args)).toString().trim();

/** `rev-parse --quiet` fails without a word if there is no such revision, and with one if git itself is at fault. */
export async function commitOf(cwd: string, ref: string): Promise<string | undefined> {
  if (/^[-^]|[\0\n]/.test(ref)) return undefined;
  const verify = (name: string) => output(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
  try {
    // In two steps, since `:/text` would take the suffix for a part of its text.
    return await verify(`${await verify(ref)}^{commit}`);
  } catch (error) {
    if (/not installed|fatal: (?:detected dubious|not a git)/.test((error as Error).message)) throw error;
    return undefined;
  }
}

async function requireCommit(cwd: string, ref: string): Promise<string> {
  const id = await commitOf(cwd, ref);
  if (id) return id;
  const refs = await output(cwd, ["for-each-ref", "--count=5", "--sort=-committerdate", "--format=%(refname:short)"]);
  const known = refs ? ` Recent refs: ${refs.split("\n").join(", ")}.` : "";
  throw new UserError(`Unknown revision ${JSON.stringify(ref)}.${known}`);
}

const emptyTree = (cwd: string) => output(cwd, ["hash-object", "-t", "tree", "--stdin"]);

const mergeBase = (cwd: string, a: string, b: string) => output(cwd, ["merge-base", a, b]).catch(() => undefined);

/** The objects to compare. `from` is HEAD if it is missing, and `to` the index or the work tree. */
async function endsOf(
  cwd: string,
  { base, staged }: Selection,
): Promise<{ from?: string; to?: string; label: string }> {
  const subject = staged ? "Staged changes" : "Working tree";
  if (base === undefined) return { label: `${subject} against HEAD` };
  const [, single] = /^(.+)\^!$/.exec(base) ?? [];
  const [, left, dots, right] = /^(.*?)(\.\.\.?)(.*)$/s.exec(base) ?? [];
  if (staged && (single || dots)) throw new UsageError("Ask for either the staged changes or a range.");
  if (single) {
    const to = await requireCommit(cwd, single);
    const parent = /^parent (\w+)/m.exec((await output(cwd, ["cat-file", "commit", to])).split("\n\n")[0]!)?.[1];
    // A shallow clone hides a parent that it lacks, and the commit would seem to add every file.
    return { from: parent ? await requireCommit(cwd, parent) : await emptyTree(cwd), to, label: `Commit ${single}` };
  }
  if (dots) {
    const [start, to] = [await requireCommit(cwd, left || "HEAD"), await requireCommit(cwd, right || "HEAD")];
    const from = dots === ".." ? start : await mergeBase(cwd, start, to);
    if (!from) throw new UserError(`The ends of ${base} have no common ancestor here. Use two dots to compare them.`);
    return { from, to, label: `Range ${base}` };
  }
  // What the base has gained since the branches parted is no change of ours.
  const tip = await requireCommit(cwd, base);
  const from = (await mergeBase(cwd, tip, "HEAD")) ?? tip;
  return {
    from,
    label: `${subject} against ${from === tip ? base : `its merge base with ${base}, ${from.slice(0, 8)}`}`,
  };
}

/** Unlike `git diff`, `git status` can be told to leave the index file alone. */
async function statusOf(cwd: string) {
  const options = ["--porcelain=v2", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"];
  const [head, index, workTree] = [new Map(), new Map(), new Map()] as [State, State, State];
  const untracked = new Set<string>();
  const conflicts = new Map<string, string>();
  for (const record of await gitRecords(cwd, ["status", ...options])) {
    const [type, codes = "", , ...rest] = record.split(" ");
    if (type === "1") {
      const [headMode, indexMode, workMode, headId, indexId] = rest as [string, string, string, string, string];
      const path = rest.slice(5).join(" ");
      head.set(path, entryOf(headMode, headId));
      index.set(path, entryOf(indexMode, indexId));
      workTree.set(path, codes[1] === "." ? index.get(path) : entryOf(workMode));
    } else if (type === "u") {
      const path = rest.slice(7).join(" ");
      // Nothing is staged for it yet, and "ours" is what HEAD has.
      head.set(path, entryOf(rest[1]!, rest[5]));
      index.set(path, head.get(path));
      workTree.set(path, entryOf(rest[3]!));
      conflicts.set(path, CONFLICTS[codes]!);
    } else if (type === "?") {
      // Only another repository is listed as a folder.
      const path = record.slice(2).replace(/\/$/, "");
      if (!head.has(path)) for (const state of [head, index]) state.set(path, undefined);
      workTree.set(path, entryOf(record.endsWith("/") ? "160000" : "100644"));
      untracked.add(path);
    }
  }
  return { head, index, workTree, untracked, conflicts };
}

async function differences(cwd: string, from: string, to: string) {
  const records = await gitRecords(cwd, ["diff-tree", "-r", "-z", "--no-renames", "--no-abbrev", from, to]);
  return records.flatMap((record, at) => {
    if (at % 2 === 1) return [];
    const [oldMode, newMode, oldId, newId] = record.slice(1).split(" ");
    return { path: records[at + 1]!, old: entryOf(oldMode!, oldId), current: entryOf(newMode!, newId) };
  });
}

export async function compareStates(root: string, selection: Selection): Promise<Comparison> {
  const cwd = repositoryAround(root)?.workTree;
  if (!cwd) throw new UserError(`${root} is not in a git repository, so there is nothing to compare it with.`);
  const [{ from, to, label }, status] = await Promise.all([endsOf(cwd, selection), statusOf(cwd)]);
  const { head, index, workTree } = status;

  const headTree = from && ((await commitOf(cwd, "HEAD")) ?? (await emptyTree(cwd)));
  const moves = await Promise.all([from, to].map(async (end) => (end ? differences(cwd, headTree!, end) : [])));
  for (const { path, old } of moves.flat())
    if (!head.has(path)) for (const state of [head, index, workTree]) state.set(path, old);
  const [before, last] = moves.map(
    (moved): State => new Map([...head, ...moved.map(({ path, current }) => [path, current] as const)]),
  );

  const prefix = root === cwd ? "" : `${relativePath(cwd, root)}/`;
  const belowRoot = <Value>(entries: Iterable<[string, Value]>) =>
    new Map(
      [...entries].flatMap(([path, value]) => (path.startsWith(prefix) ? [[path.slice(prefix.length), value]] : [])),
    );
  const endsAtWorkTree = !to && !selection.staged;
  return {
    label,
    before: belowRoot(before!),
    after: belowRoot(to ? last! : endsAtWorkTree ? workTree : index),
    workTree: belowRoot(workTree),
    endsAtWorkTree,
    untracked: new Set(endsAtWorkTree ? belowRoot(status.untracked.entries()).keys() : []),
    conflicts: belowRoot(to ? [] : status.conflicts),
  };
}

/** The contents of objects, in one process. One of more than `maxBytes` is not read, and is missing from the result. */
export function readBlobs(root: string, ids: readonly string[], maxBytes = Infinity): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  const ask = (option: string, some: readonly string[]) =>
    some.length > 0 ? runGitSync(root, ["cat-file", option], `${some.join("\n")}\n`) : Buffer.alloc(0);
  const headers = ask("--batch-check", [...new Set(ids)])
    .toString()
    .split("\n")
    .slice(0, -1);
  const wanted = headers.flatMap((header) => {
    const [id, type, size] = header.split(" ");
    if (type !== "blob") throw new UserError(`Git lacks the object ${id}: the clone is partial or damaged.`);
    return Number(size) <= maxBytes ? { id: id!, size: Number(size) } : [];
  });
  const contents = ask(
    "--batch",
    wanted.map(({ id }) => id),
  );
  let at = 0;
  for (const { id, size } of wanted) {
    at = contents.indexOf("\n", at) + 1;
    blobs.set(id, contents.subarray(at, at + size));
    at += size + 1;
  }
  return blobs;
}
