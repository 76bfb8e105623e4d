import { type Dirent, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as Type from "typebox";
import { UserError, causeOf } from "../errors.ts";
import { spellPath } from "./finding/hits.ts";
import { atLeast, looseNumber } from "./finding/places.ts";
import { listLayout, pageOf } from "./framework/list.ts";
import { budgetParameters, pageParameters } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";

const DEFAULT_LIMIT = 500;

function namesIn(folder: string, shownAs: string): string[] {
  const isFolder = (entry: Dirent) =>
    entry.isDirectory() || (entry.isSymbolicLink() && existsSync(`${join(folder, entry.name)}/`));
  try {
    return readdirSync(folder, { withFileTypes: true })
      .map((entry) => ({ key: entry.name.toLowerCase(), name: entry.name + (isFolder(entry) ? "/" : "") }))
      .sort((a, b) => ((a.key === b.key ? a.name < b.name : a.key < b.key) ? -1 : 1))
      .map(({ name }) => name);
  } catch (error) {
    throw new UserError(`Cannot read ${shownAs}: ${causeOf(error)}.`);
  }
}

export default defineTool({
  name: "ls",
  description: `List a directory, dotfiles included; directories end in /. Default limit ${DEFAULT_LIMIT}.`,
  promptSnippet: "List directory contents",
  parameters: Type.Object({
    path: Type.Optional(Type.String()),
    glob: Type.Optional(Type.String({ description: "filters names" })),
    limit: looseNumber(),
    offset: pageParameters.offset,
    ...budgetParameters,
  }),
  unlistedParameters: ["offset", "maxTokens"],
  overridesPi: true,
  singleFile: true,
  defaultMaxTokens: 12_000,
  commands: [],

  async run({ path, glob: written, limit, offset }, context) {
    const { workspace, scope, isFile } = context.open(path || ".");
    if (isFile) throw new UserError(`Not a directory: ${path}`);
    const folder = join(workspace.root, scope);
    let names = namesIn(folder, path || ".");
    if (written) {
      const { filterPaths, smartCaseGlob } = await import("../search/text/glob.ts");
      const glob = smartCaseGlob(written, folder);
      names = filterPaths(names, (name) => glob.matches(name), context.cancel);
    }
    return pageOf(
      names.map((name) => ({ name })),
      { offset, limit: atLeast(1, limit ?? DEFAULT_LIMIT) },
    );
  },

  render(list, view) {
    const nothing = view.args.glob
      ? "No entry matches the glob. To look in subdirectories, use find."
      : "(empty directory)";
    return listLayout(list, view, (rows) => rows.map(({ name }) => spellPath(name)).join("\n") || nothing);
  },

  details: ({ results, total }) => (results.length < total ? { entryLimitReached: results.length } : undefined),
});
