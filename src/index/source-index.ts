import { join } from "node:path";
import { languageOfPath } from "../languages/catalog.ts";
import { factsPlanner } from "../languages/queries.ts";
import { extractFiles } from "../native/extract.ts";
import type { Slab } from "../native/slab.ts";
import type { Settings } from "../workspace/settings.ts";
import type { Skipped, WalkOptions, Workspace } from "../workspace/workspace.ts";
import { Snapshot } from "./snapshot.ts";

export interface IndexOptions extends WalkOptions, Partial<Pick<Settings, "maxFileSize">> {
  onProgress?: (done: number, total: number) => void;
}

export interface Indexed {
  /** The whole workspace, since definitions outside the scope still count. */
  snapshot: Snapshot;
  /** Every file in the scope, source or not. */
  files: readonly string[];
  /** What the walk of the scope left out. A refused source file is in `files`, and its slab says why. */
  skipped: readonly Skipped[];
}

/** The facts of the workspace's files as they are now. */
export async function indexWorkspace(workspace: Workspace, options: IndexOptions = {}): Promise<Indexed> {
  const { scope, cancel, excludeDirs, maxDepth, onProgress } = options;
  const { files, skipped } = await workspace.walk({ scope, cancel, excludeDirs, maxDepth });
  const paths = scope
    ? [...new Set([...(await workspace.walk({ cancel, excludeDirs })).files, ...files])].sort()
    : files;

  const sources = paths.filter(languageOfPath);
  const slabs = new Map<string, Slab>();
  await extractFiles(
    sources.map((path) => ({
      path: join(workspace.root, path),
      plan: factsPlanner.planFor(languageOfPath(path)!, path),
    })),
    {
      maxFileSize: workspace.settings({ maxFileSize: options.maxFileSize }).maxFileSize,
      cancel,
      onSlab(index, slab) {
        slabs.set(sources[index]!, slab);
        onProgress?.(slabs.size, sources.length);
      },
    },
  );
  return { snapshot: new Snapshot(workspace.root, paths, slabs), files, skipped };
}
