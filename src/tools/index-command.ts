import * as Type from "typebox";
import { cacheFolderOf } from "../index/cache-folder.ts";
import { indexWorkspace } from "../index/source-index.ts";
import { refusalOf } from "../analysis/coverage.ts";
import { UserError } from "../errors.ts";
import type { Skipped } from "../workspace/workspace.ts";
import { notesOnSkipped } from "./framework/list.ts";
import { defineTool } from "./framework/tool.ts";
import { counted } from "./structural/notes.ts";
import { languageOfPath } from "../languages/catalog.ts";

/** An ignored log or image would not have been read anyway. */
const missedAmong = (skipped: readonly Skipped[]) =>
  skipped.filter(({ file }) => file.endsWith("/") || languageOfPath(file)?.family);

export default defineTool({
  name: "index",
  description: "Fill the cache of a workspace.",
  commandOnly: true,
  parameters: Type.Object({
    directory: Type.Optional(Type.String()),
    embed: Type.Optional(Type.Boolean({ description: "also load the embedding model, and wait for the vectors" })),
  }),
  commands: [
    { name: "index", summary: "Fill the cache now; any command would on first use", positionals: ["directory"] },
  ],

  async run({ directory, embed }, context) {
    const { workspace, scope, isFile, display } = context.open(directory);
    if (isFile) throw new UserError(`${directory} is a file. Give a folder.`);
    const { snapshot, skipped, parsed, cacheProblem } = await indexWorkspace(workspace, {
      scope,
      cancel: context.cancel,
      onProgress: (done, total) => context.progress(`Parsed ${done} of ${total} files`),
    });
    let [files, lines] = [0, 0];
    const refused: Skipped[] = [];
    snapshot.forEachSummary((file, { status, lineCount }) => {
      if (status === "parsed") [files, lines] = [files + 1, lines + lineCount];
      else refused.push({ file, reason: refusalOf(snapshot.slab(file)!) ?? status });
    });
    const cache = cacheFolderOf(workspace.root);
    const notes = notesOnSkipped([...refused, ...missedAmong(skipped)], display);
    if (files + refused.length === 0) notes.unshift("No source file was found to parse.");
    if (cacheProblem) notes.unshift(`The cache ${cache} cannot be written (${cacheProblem}), so nothing was kept.`);
    const embedder = embed ? await import("../search/embedding/embed-workspace.ts") : undefined;
    const embeddings = await embedder?.embedWorkspace(workspace, {
      scope,
      cancel: context.cancel,
      onProgress: context.progress,
    });
    return { root: workspace.root, cache, files, lines, parsed, embeddings, cacheProblem, notes };
  },

  render: ({ root, files, lines, parsed, embeddings }) =>
    `Indexed ${counted(files, "file")} (${counted(lines, "line")}) in ${root}; ${parsed} had to be parsed.` +
    (embeddings
      ? `\n${counted(embeddings.chunks, "chunk")} with vectors by ${embeddings.model}; ${embeddings.embedded} had to be embedded.`
      : ""),
});
