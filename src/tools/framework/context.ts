import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type CancelFlag, throwIfCancelled } from "../../cancel.ts";
import { Anchors } from "../../edit/anchors.ts";
import { UserError } from "../../errors.ts";
import { repositoryAround } from "../../workspace/git.ts";
import { existingPath, isWithin, locate, relativePath } from "../../workspace/locate.ts";
import { readSettings } from "../../workspace/settings.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Where and for whom a call runs. */
export interface Surroundings {
  cwd: string;
  /** Fixes the workspace; paths outside it are refused. */
  root?: string;
  /** A model's paths are relative to `cwd`, so that it can read them; a shell's, to the folder given or the root. */
  audience: "model" | "shell";
  /** Who is shown the answers, such as a Pi session. By default, whoever calls from `cwd`. */
  reader?: string;
  /** False on a thread that must stay free for reads and edits. */
  mayIndex?: boolean;
  cancel: CancelFlag;
  onProgress?: (message: string) => void;
}

/** What an edit has done to a file. */
export interface FileChange {
  /** Absolute. */
  path: string;
  before: Uint8Array;
  after: Uint8Array;
}

/** A file or folder that a call names. */
export interface Target {
  workspace: Workspace;
  /** Root-relative, with `/`; "" for the root itself. */
  scope: string;
  isFile: boolean;
  /** Turns a root-relative path into the one to put in the answer. */
  display: (file: string) => string;
}

const progressIntervalMs = 100;

function displayFrom(base: string, root: string): (file: string) => string {
  if (base === root) return (file) => file || ".";
  const below = isWithin(root, base) && `${relativePath(root, base)}/`;
  // A route out of the working directory into an unrelated tree is harder to read than an absolute path.
  const isUnrelated = !below && !isWithin(base, root);
  const shown = new Map<string, string>();
  const route = (file: string) => {
    const path = isUnrelated ? resolve(root, file).replaceAll("\\", "/") : relativePath(base, join(root, file));
    return (path || ".") + (file.endsWith("/") ? "/" : "");
  };
  return (file) => {
    if (below && file.startsWith(below)) return file.slice(below.length) || "./";
    if (!shown.has(file)) shown.set(file, route(file));
    return shown.get(file)!;
  };
}

/** What a running tool may use. */
export class ToolContext {
  /** Absolute, with symbolic links resolved, and never outside a fixed root. */
  readonly cwd: string;
  readonly cancel: CancelFlag;
  /** Added to the answer's own notes. */
  readonly notes = new Set<string>();
  /** Gives source lines the anchors that `edit` takes. The engine records those that the answer shows. */
  readonly anchors: Anchors;
  readonly mayIndex: boolean;
  /** Where it may not index, an edit leaves this for the host to look up the callers that it has broken. */
  uncheckedChange: FileChange | undefined;
  hasBegunChanges = false;
  readonly #surroundings: Surroundings;
  readonly #root: string | undefined;
  readonly #workspaceAt: (root: string) => Workspace;
  #lastProgress = -Infinity;

  constructor(surroundings: Surroundings, workspaceAt: (root: string) => Workspace) {
    const { cwd, root } = surroundings;
    const fixed = root === undefined ? undefined : existingPath(resolve(cwd, root), root);
    if (fixed?.isFile) throw new UserError(`The root must be a folder, but ${root} is a file.`);
    const realCwd = existingPath(cwd).path;
    this.cwd = fixed && !isWithin(fixed.path, realCwd) ? fixed.path : realCwd;
    this.cancel = surroundings.cancel;
    // No command takes an anchor, so a shell is shown plain line numbers.
    const reader = surroundings.audience === "model" ? (surroundings.reader ?? this.cwd) : undefined;
    this.anchors = new Anchors(reader);
    this.mayIndex = surroundings.mayIndex ?? true;
    this.#surroundings = surroundings;
    this.#root = fixed?.path;
    this.#workspaceAt = workspaceAt;
  }

  /** Call it as often as you like: hosts hear of it a few times a second. */
  readonly progress = (message: string): void => {
    if (performance.now() - this.#lastProgress < progressIntervalMs) return;
    this.#lastProgress = performance.now();
    this.#surroundings.onProgress?.(message);
  };

  /** Finds the file or folder that an argument names; with none, the whole workspace around the working directory. */
  open(path?: string): Target {
    const target = existingPath(path === undefined ? this.#defaultRoot() : this.resolve(path), path);
    const { root, scope, isFile } = locate(target, this.cwd, this.#root);
    for (const note of readSettings(root).notes) this.notes.add(note);
    const base = this.#surroundings.audience === "model" ? this.cwd : isFile ? root : target.path;
    return { workspace: this.#workspaceAt(root), scope, isFile, display: displayFrom(base, root) };
  }

  /** The absolute path that an argument means, whether or not anything is there. */
  resolve(path: string): string {
    // As in Pi's own tools, `~` is the home folder and a leading `@` may be left over from a file mention.
    const spellings = [path, path.replace(/^@/, "").replace(/^~(?=$|[\\/])/, () => homedir())];
    // A shell's answers are relative to the root, and must be usable as arguments from anywhere.
    const bases = this.#surroundings.audience === "shell" ? [this.cwd, this.#defaultRoot()] : [this.cwd];
    if (this.#root) bases.push(this.#surroundings.cwd);
    const meanings = bases.flatMap((base) => spellings.map((spelling) => resolve(base, spelling)));
    return meanings.find((meaning) => existsSync(meaning)) ?? meanings[1]!;
  }

  /** Gives back an absolute path, unless it is outside a fixed root. */
  confined(path: string, written: string): string {
    if (this.#root && !isWithin(this.#root, path)) throw new UserError(`${written} is outside the root ${this.#root}.`);
    return path;
  }

  /** The last chance to cancel. Call it just before writing: from then on the answer must reach its reader. */
  beginChanges(): void {
    throwIfCancelled(this.cancel);
    this.hasBegunChanges = true;
  }

  /** An absolute path as a model's answer spells it. */
  display(path: string): string {
    return isWithin(this.cwd, path) ? relativePath(this.cwd, path) : path.replaceAll("\\", "/");
  }

  #defaultRoot(): string {
    return this.#root ?? repositoryAround(this.cwd)?.workTree ?? this.cwd;
  }
}
