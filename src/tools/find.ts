import * as Type from "typebox";
import { UserError } from "../errors.ts";
import { filterPaths, smartCaseGlob } from "../search/text/glob.ts";
import type { Skipped } from "../workspace/workspace.ts";
import { spellPath } from "./finding/hits.ts";
import { LINK, SPECIAL_FILE, atLeast, looseNumber, notesOnPassedOver, placeOf } from "./finding/places.ts";
import { listLayout, pageOf } from "./framework/list.ts";
import { budgetParameters, pageParameters, settingsParameters, stringEnum } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";

const DEFAULT_LIMIT = 1000;

/** These are never opened, but they have names like any file. */
const isListed = ({ reason }: Skipped) => reason === LINK || reason === SPECIAL_FILE;

export default defineTool({
  name: "find",
  description: `Find files and directories by glob. Respects .gitignore. Default limit ${DEFAULT_LIMIT}.`,
  promptSnippet: "Find files by glob pattern (respects .gitignore)",
  parameters: Type.Object({
    pattern: Type.String({ description: "e.g. src/**/*.ts; without / it matches names at any depth" }),
    path: Type.Optional(Type.String({ description: "directory" })),
    type: Type.Optional(stringEnum(["file", "dir", "any"])),
    maxDepth: Type.Optional(Type.Integer({ minimum: 1, description: "1: direct children only" })),
    limit: looseNumber(),
    offset: pageParameters.offset,
    excludeDirs: settingsParameters.excludeDirs,
    ...budgetParameters,
  }),
  unlistedParameters: ["excludeDirs", "maxTokens"],
  overridesPi: true,
  singleFile: true,
  defaultMaxTokens: 12_000,
  commands: [],

  async run({ pattern, path, type = "any", maxDepth = Infinity, limit, offset, excludeDirs }, context) {
    const target = context.open(path || ".");
    if (target.isFile) throw new UserError(`Not a directory: ${path}`);
    const place = await placeOf(context, target, { excludeDirs, maxDepth: maxDepth - 1 });
    const glob = smartCaseGlob(pattern, place.folder);
    const isWanted = (entry: string) =>
      (type === "any" || entry.endsWith("/") === (type === "dir")) && glob.matches(entry);

    const entries = [...place.files, ...place.folders, ...place.skipped.filter(isListed).map(({ file }) => file)];
    const found = filterPaths(entries, isWanted, context.cancel).sort();
    const unlisted = place.skipped.filter((skip) => !isListed(skip));
    const withheld = new Set(filterPaths(unlisted, ({ file }) => isWanted(file), context.cancel));
    const relevant = unlisted.filter((skip) => skip.file.endsWith("/") || withheld.has(skip));
    const notes = notesOnPassedOver(relevant, place.display, found.length === 0, (skip) => withheld.has(skip));
    const page = pageOf(found, { offset, limit: atLeast(1, limit ?? DEFAULT_LIMIT) }, notes);
    return { ...page, results: page.results.map((entry) => ({ file: place.display(entry) })) };
  },

  render: (list, view) =>
    listLayout(
      list,
      view,
      (rows) => rows.map(({ file }) => spellPath(file)).join("\n") || "No files found matching pattern",
    ),

  details: ({ results, total }) => (results.length < total ? { resultLimitReached: results.length } : undefined),
});
