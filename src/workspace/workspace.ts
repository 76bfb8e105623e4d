import type { CancelFlag } from "../cancel.ts";
import { exclusionsFor } from "./exclusions.ts";
import { type Settings, readSettings, withParameters } from "./settings.ts";
import { type Walk, Walker } from "./walker.ts";

export type { Skipped } from "./listing.ts";
export type { Walk } from "./walker.ts";

export interface WalkOptions extends Partial<Pick<Settings, "excludeDirs" | "maxDepth">> {
  /** A root-relative folder, which is walked even if it is excluded or ignored. By default the root. */
  scope?: string;
  cancel?: CancelFlag;
}

/** One source tree, and whatever is remembered about it between calls. */
export class Workspace {
  /** Absolute, with symbolic links resolved. */
  readonly root: string;
  readonly #walker: Walker;
  readonly #states = new Map<unknown, { close?: () => unknown }>();

  constructor(root: string, { isForOneUse = false } = {}) {
    this.root = root;
    this.#walker = new Walker(root, { isForOneUse });
  }

  /** The settings as they are now, under any explicit parameters. */
  settings(parameters: Partial<Settings> = {}): Settings {
    return withParameters(readSettings(this.root).settings, parameters);
  }

  /** Every file in the scope as of now, whatever its language or size, and what was left out. */
  async walk({ scope = "", cancel, ...parameters }: WalkOptions = {}): Promise<Walk> {
    const { excludeDirs, maxDepth } = this.settings(parameters);
    return this.#walker.walk(exclusionsFor(scope && `${scope}/`, excludeDirs, maxDepth), cancel);
  }

  /**
   * What `create` made for this workspace, made on first use. The function is the key, so pass the same one each time.
   * If the state has a `close` method, it runs when the engine lets go of the workspace.
   */
  state<State extends object>(create: (workspace: Workspace) => State): State {
    if (!this.#states.has(create)) this.#states.set(create, create(this));
    return this.#states.get(create) as State;
  }

  async close(): Promise<void> {
    const states = [...this.#states.values()].reverse();
    this.#states.clear();
    for (const state of states) await state.close?.();
  }
}
