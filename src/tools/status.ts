import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Type from "typebox";
import { UserError, causeOf } from "../errors.ts";
import { cacheFolderOf, cacheHome, listCaches, pruneCaches, removeCache } from "../index/cache-folder.ts";
import type { CacheInfo } from "../index/cache-folder.ts";
import { defineTool } from "./framework/tool.ts";

/** Only a write tells: permissions do not show a full disk. */
function problemWriting(folder: string): string | undefined {
  const probe = join(folder, `probe-${process.pid}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    try {
      writeFileSync(probe, "probe");
    } finally {
      rmSync(probe, { force: true });
    }
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

function remove(cache: CacheInfo): string {
  try {
    removeCache(cache);
    return cache.root;
  } catch (error) {
    throw new UserError(`Cannot clear ${cache.folder}: ${causeOf(error)}.`);
  }
}

const megabytes = (bytes: number) => `${Math.max(0.1, bytes / 2 ** 20).toFixed(1)} MB`;
const describe = ({ bytes, updated }: { bytes: number; updated: string }) => `${megabytes(bytes)}, written ${updated}`;

export default defineTool({
  name: "status",
  description: "Show and clear the caches.",
  commandOnly: true,
  singleFile: true,
  parameters: Type.Object({
    directory: Type.Optional(Type.String()),
    brief: Type.Optional(Type.Boolean({ description: "leave out the caches of other workspaces" })),
    clear: Type.Optional(Type.Boolean({ description: "delete this workspace's cache" })),
    clearAll: Type.Optional(Type.Boolean({ description: "delete the caches of all workspaces" })),
  }),
  commands: [{ name: "status", summary: "Show, list and clear caches", positionals: ["directory"] }],

  run({ directory, brief, clear, clearAll }, context) {
    const { root } = context.open(directory).workspace;
    const notes: string[] = [];
    let pruned: string[] = [];
    try {
      pruned = pruneCaches();
    } catch (error) {
      notes.push(`The cache of a vanished work tree could not be removed: ${causeOf(error)}.`);
    }
    const folder = cacheFolderOf(root);
    const cleared = listCaches()
      .filter((cache) => clearAll || (clear && cache.folder === folder))
      .map(remove);
    const caches = listCaches()
      .filter((cache) => !brief || cache.folder === folder)
      .sort((a, b) => (a.root < b.root ? -1 : 1))
      .map((cache) => ({ ...cache, updated: new Date(cache.updated).toISOString() }));
    const indexed = caches.some((cache) => cache.folder === folder);
    const cacheProblem = problemWriting(indexed ? folder : cacheHome());
    return { root, cache: folder, indexed, writable: !cacheProblem, cacheProblem, caches, cleared, pruned, notes };
  },

  render({ root, cache, cacheProblem, caches, cleared, pruned }) {
    const own = caches.find(({ folder }) => folder === cache);
    const others = caches.filter((each) => each !== own);
    return [
      `Workspace: ${root}`,
      `Cache: ${cache} (${own ? describe(own) : "empty; the first question fills it"})`,
      ...(cacheProblem ? [`The cache cannot be written (${cacheProblem}). Answers are right, but slower.`] : []),
      ...cleared.map((each) => `Cleared the cache of ${each}`),
      ...pruned.map((each) => `Pruned the cache of ${each}, which is gone`),
      ...(others.length > 0 ? ["Other caches:", ...others.map((each) => ` ${each.root} (${describe(each)})`)] : []),
    ].join("\n");
  },
});
