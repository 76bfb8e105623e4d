import { join } from "node:path";
import { type CancelFlag, throwIfCancelled } from "../cancel.ts";
import { UserError } from "../errors.ts";
import { type Descent, descend, sizeOf, stillHolds } from "./descend.ts";
import { type Exclusions, exclusionOf, isBuildFolder } from "./exclusions.ts";
import { repositoryAround, repositoryAt } from "./git.ts";
import { type IgnoreRules, hidesContentsOf, isIgnored, rulesInside } from "./ignore-rules.ts";
import { type Listing, type Skipped, listFolder } from "./listing.ts";
import { TrackedFiles } from "./tracked.ts";

export interface Walk {
  /** Root-relative, with `/`, sorted by code unit. */
  files: string[];
  /** Sorted likewise. A skipped folder stands for all that it holds. */
  skipped: Skipped[];
}

export interface WalkLimits {
  /** Outside git, a tree with more entries is refused: it is more likely a home folder than a project. */
  entriesOutsideGit: number;
  /** After reading this many entries, the rest is likely to repay the start of a thread pool. */
  entriesBeforeFanOut: number;
  /** Whether the process ends after one answer. */
  isForOneUse: boolean;
}

const defaultLimits: WalkLimits = { entriesOutsideGit: 200_000, entriesBeforeFanOut: 50_000, isForOneUse: false };

/** For each build folder, what git tracks in it, or why git could not say. */
type BuildFolders = Map<string, ReadonlySet<string> | string>;

/** Walks one root. It remembers each folder's listing, so a repeated walk costs about one `lstat` per folder. */
export class Walker {
  readonly #root: string;
  readonly #limits: WalkLimits;
  readonly #known = new Map<string, Listing>();
  readonly #tracked: TrackedFiles;

  constructor(root: string, limits: Partial<WalkLimits> = {}) {
    this.#root = root;
    this.#limits = { ...defaultLimits, ...limits };
    this.#tracked = new TrackedFiles(root);
  }

  async walk(exclusions: Exclusions, cancel?: CancelFlag): Promise<Walk> {
    const listings = await this.listAll(exclusions, cancel);
    const buildFolders = await this.#askAboutBuildFolders(listings, exclusions);
    const files: string[] = [];
    const skipped: Skipped[] = [];
    const untracked = "build output, not tracked by git";

    const addFolder = (listing: Listing, tracked?: ReadonlySet<string>) => {
      throwIfCancelled(cancel);
      for (const skip of listing.skipped) skipped.push(skip);
      for (const file of listing.entries) {
        if (tracked && !tracked.has(file)) skipped.push({ file, reason: untracked });
        else if (file.endsWith("/")) enter(file, tracked);
        else files.push(file);
      }
    };
    const enter = (folder: string, trackedAbove?: ReadonlySet<string>) => {
      const listing = listings.get(folder);
      if (listing) return addFolder(listing);
      const tracked =
        exclusionOf(exclusions, folder) ?? trackedAbove ?? buildFolders.get(folder) ?? "excluded by default";
      if (typeof tracked === "string") skipped.push({ file: folder, reason: tracked });
      else if (!tracked.has(folder)) skipped.push({ file: folder, reason: untracked });
      else addFolder(this.#list(folder, { files: [], suspended: true }), tracked);
    };
    enter(exclusions.scope);
    return { files, skipped: skipped.sort((a, b) => (a.file < b.file ? -1 : 1)) };
  }

  /** The listing of each folder that the exclusions leave in. */
  async listAll(exclusions: Exclusions, cancel?: CancelFlag): Promise<Map<string, Listing>> {
    const { scope } = exclusions;
    const { entriesOutsideGit, entriesBeforeFanOut, isForOneUse } = this.#limits;
    const inherited = this.#rulesAbove(scope);
    const listings = new Map<string, Listing>();
    let entries = 0;
    const collect = (found: Listing[]) => {
      for (const listing of found) {
        listings.set(listing.folder, this.#remember(listing));
        entries += sizeOf(listing) - 1;
      }
      if (entries > entriesOutsideGit && listings.get(scope)!.rules.repository === undefined) {
        this.#known.clear();
        throw new UserError(
          `${this.#root} is not a git repository and holds over ${entriesOutsideGit.toLocaleString("en")} files. ` +
            "Name the project's own folder, or leave folders out with excludeDirs or maxDepth.",
        );
      }
    };

    const pending = [{ folder: scope, inherited }];
    const descent: Descent = { root: this.#root, exclusions, pending, quota: entriesBeforeFanOut, isForOneUse, cancel };
    const start = descend(descent, this.#known);
    collect(start.listings);
    if (start.pending.length > 0) {
      const { descendInParallel } = await import("./parallel-descent.ts");
      await descendInParallel({ ...descent, pending: start.pending }, collect);
    }
    return listings;
  }

  /** The rules that the scope inherits. It was named explicitly, so rules that would hide all of it are dropped. */
  #rulesAbove(scope: string): IgnoreRules {
    let rules: IgnoreRules = { repository: repositoryAround(this.#root) && "", files: [] };
    if (!scope) return rules;
    let parent = "";
    for (const slash of scope.matchAll(/\//g)) {
      const folder = scope.slice(0, slash.index + 1);
      const above = this.#list(parent, rules).rules;
      // Another work tree is skipped only when the walk comes upon it from within a repository.
      if (repositoryAt(join(this.#root, folder))) rules = { files: [] };
      else rules = isIgnored(above.files, folder) ? { ...above, files: [] } : rulesInside(above, folder);
      parent = folder;
    }
    const withOwnFile = (inherited: IgnoreRules) => this.#list(scope, inherited).rules;
    const { repository } = rules;
    if (!hidesContentsOf(withOwnFile(rules), scope)) return rules;
    return { repository, files: [], suspended: hidesContentsOf(withOwnFile({ repository, files: [] }), scope) };
  }

  async #askAboutBuildFolders(listings: Map<string, Listing>, exclusions: Exclusions): Promise<BuildFolders> {
    const byRepository = new Map<string, string[]>();
    for (const { folders, rules } of listings.values()) {
      if (rules.repository === undefined) continue;
      for (const folder of folders) {
        if (!isBuildFolder(folder) || exclusionOf(exclusions, folder)) continue;
        if (!byRepository.get(rules.repository)?.push(folder)) byRepository.set(rules.repository, [folder]);
      }
    }
    const answers: BuildFolders = new Map();
    for (const [repository, folders] of byRepository) {
      const explain = (error: Error) => `excluded by default; any tracked source is unknown (${error.message})`;
      const tracked = await this.#tracked.under(repository, folders).catch(explain);
      for (const folder of folders) answers.set(folder, tracked);
    }
    return answers;
  }

  #list(folder: string, inherited: IgnoreRules): Listing {
    const earlier = this.#known.get(folder);
    return stillHolds(earlier, inherited) ? earlier : this.#remember(listFolder(this.#root, folder, inherited));
  }

  #remember(listing: Listing): Listing {
    const earlier = this.#known.get(listing.folder);
    if (earlier === listing) return listing;
    const remaining = earlier && new Set(listing.folders);
    for (const folder of earlier?.folders ?? []) if (!remaining?.has(folder)) this.#forget(folder);
    this.#known.set(listing.folder, listing);
    return listing;
  }

  #forget(folder: string): void {
    for (const child of this.#known.get(folder)?.folders ?? []) this.#forget(child);
    this.#known.delete(folder);
  }
}
