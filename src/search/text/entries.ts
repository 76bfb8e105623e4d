// Everything in a folder that git does not ignore. The index's walk leaves out more: `vendor`, `dist`, excludeDirs.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CancelFlag } from "../../cancel.ts";
import { exclusionOf, exclusionsFor, versionControlNames } from "../../workspace/exclusions.ts";
import type { Listing } from "../../workspace/listing.ts";
import { Walker } from "../../workspace/walker.ts";
import type { Skipped, WalkOptions, Workspace } from "../../workspace/workspace.ts";

export const IGNORED = "ignored by git";
export const VERSION_CONTROL = "version control";

/** Paths are relative to the folder, and sorted. A folder ends in `/`. */
export interface Entries {
  files: string[];
  folders: string[];
  /** What is there but is not listed above, or not entered. */
  skipped: Skipped[];
  isInGit: boolean;
}

const createWalker = ({ root }: Workspace) => new Walker(root, { entriesOutsideGit: 1_000_000 });

export async function entriesOf(workspace: Workspace, options: WalkOptions & { cancel: CancelFlag }): Promise<Entries> {
  const { excludeDirs = [], maxDepth = Infinity, cancel } = options;
  const scope = options.scope ? `${options.scope}/` : "";
  const exclusions = { ...exclusionsFor(scope, excludeDirs, maxDepth), noDefaults: true };
  const listings = await workspace.state(createWalker).listAll(exclusions, cancel);
  const top = listings.get(scope)!;
  const entries: Entries = { files: [], folders: [], skipped: [], isInGit: top.rules.repository !== undefined };
  const skip = (file: string, reason: string) => entries.skipped.push({ file: file.slice(scope.length), reason });

  const add = (listing: Listing) => {
    for (const { file, reason } of listing.skipped) skip(file, reason);
    if (listing === top || listing.rules.repository === listing.folder) {
      for (const name of versionControlNames) {
        const folder = `${listing.folder}${name}/`;
        if (existsSync(join(workspace.root, folder))) skip(folder, VERSION_CONTROL);
      }
    }
    for (const path of listing.entries) {
      if (!path.endsWith("/")) entries.files.push(path.slice(scope.length));
      else enter(path);
    }
  };
  const enter = (folder: string) => {
    const listing = listings.get(folder);
    if (!listing && !exclusionOf(exclusions, folder)) return void skip(folder, IGNORED);
    entries.folders.push(folder.slice(scope.length));
    if (listing) add(listing);
  };
  add(top);
  return entries;
}
