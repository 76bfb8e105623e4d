import { statSync } from "node:fs";
import * as Type from "typebox";
import { ChangeSet } from "../analysis/review/changed-files.ts";
import { UsageError, UserError } from "../errors.ts";
import { commitOf, compareStates } from "../workspace/git-states.ts";
import { relativePath } from "../workspace/locate.ts";
import type { ToolContext } from "./framework/context.ts";
import { notesOnSkipped, pageOf } from "./framework/list.ts";
import { budgetParameters, pageParameters, stringEnum } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";
import { listAsJson } from "./navigation/as-json.ts";
import { Inquiry, inquiryParameters } from "./navigation/inquiry.ts";
import { type ReviewAnswer, outputSchema } from "./review/answer.ts";
import { reviewOf } from "./review/rows.ts";
import { symbolDiffs } from "./review/symbol-diff.ts";
import { DEFAULT_DEPTH, diffText, reviewLayout } from "./review/text.ts";

/** An anchor costs a stored copy of its file, and more rows than this fit no usual budget. */
const MOST_ANCHORS = 200;

const parameters = Type.Object({
  base: Type.Optional(Type.String({ description: "ref or a..b" })),
  staged: Type.Optional(Type.Boolean()),
  paths: Type.Optional(Type.Array(Type.String())),
  symbols: Type.Optional(Type.Array(Type.String(), { description: "diff these" })),
  format: Type.Optional(stringEnum(["text", "json"])),
  needsSymbols: Type.Optional(Type.Boolean()),
  range: Type.Optional(Type.String({ description: "a..b, a...b, or a^! for one commit" })),
  depth: Type.Optional(Type.Integer({ minimum: 0, description: `steps of impact to name (default ${DEFAULT_DEPTH})` })),
  ...inquiryParameters,
  directory: Type.Optional(Type.String({ description: "only changes in this folder" })),
  ...pageParameters,
  ...budgetParameters,
});
type Arguments = Type.Static<typeof parameters>;

/** A lone folder is the place to look in, which may be another repository. A leading ref is the base, as in git. */
async function subjectOf(args: Arguments, context: ToolContext) {
  if (args.base && args.range) throw new UsageError("Give either a base or a range.");
  let base = args.base || args.range || undefined;
  let paths = args.paths?.filter(Boolean) ?? [];
  if (paths.some((path) => path.includes("\0"))) throw new UsageError("A path cannot hold a NUL character.");
  const statsOf = (path: string) => statSync(context.resolve(path), { throwIfNoEntry: false });
  const [first] = paths;
  if (base === undefined && first !== undefined && !statsOf(first)) {
    const isRange = /^[^.].*\.\.[^/]|\^!$|[^./]\.\.\.?$/.test(first);
    if (isRange || (await commitOf(context.open(args.directory).workspace.root, first))) [base, ...paths] = paths;
  }
  const isFolder = args.directory === undefined && paths.length === 1 && statsOf(paths[0]!)?.isDirectory();
  return isFolder ? { base, paths: [], directory: paths[0] } : { base, paths, directory: args.directory };
}

export default defineTool({
  name: "code_review",
  description: "Git changes (default: uncommitted) by symbol: broken callers, impact, tests to run.",
  promptSnippet: "Review changes",
  parameters,
  unlistedParameters: [
    "needsSymbols",
    "range",
    "format",
    "depth",
    "directory",
    "testPath",
    "timeout",
    "excludeDirs",
    "maxFileSize",
    "limit",
    "offset",
    "maxTokens",
  ],
  outputSchema,
  commands: [
    {
      name: "review",
      summary: "List the symbols that git changes touch, what they may break, and the tests to run",
      positionals: ["paths"],
      omit: ["symbols", "needsSymbols"],
      examples: ["review", "review --staged", "review src --base main", "review --range v1.0..v1.1"],
    },
    {
      name: "diff",
      summary: "Print the git diff of single symbols",
      positionals: ["symbols"],
      preset: { needsSymbols: true },
      omit: ["paths", "testPath", "depth"],
      examples: ["diff Door.ring", "diff src/door.py:ring --base HEAD~3"],
    },
  ],

  async run(args, context): Promise<ReviewAnswer> {
    if (args.needsSymbols && !args.symbols?.length) throw new UsageError("Name at least one symbol.");
    const { base, paths, directory } = await subjectOf(args, context);
    const { root } = context.open(directory).workspace;
    // First, so that a wrong ref costs no indexing.
    const comparison = await compareStates(root, { base, staged: args.staged });
    const inquiry = await Inquiry.open(context, { ...args, directory });

    const isBelow = (path: string, folder: string) => folder === "" || `${path}/`.startsWith(`${folder}/`);
    const isKnown = (scope: string) => [...comparison.after.keys()].some((path) => isBelow(path, scope));
    const scopes = paths.map(
      (path) =>
        inquiry.pathOf(path) ?? [relativePath(root, context.resolve(path)), path.replace(/\/$/, "")].find(isKnown),
    );
    const isWanted = (path: string) =>
      inquiry.isInScope(path) &&
      (paths.length === 0 || scopes.some((scope) => scope !== undefined && isBelow(path, scope)));
    const unknownPaths = paths.filter((_, index) => scopes[index] === undefined);
    const errors = unknownPaths.map((path) => `"${path}" is no file, folder or revision here.`);
    if (errors.length > 0 && errors.length === paths.length) throw new UserError(errors.join("\n"));

    const settings = inquiry.target.workspace.settings(args);
    const changes = new ChangeSet(inquiry.codebase, comparison, settings, inquiry.deadline, isWanted);
    const { rows, counts, about, notes, anchor } = args.symbols?.length
      ? symbolDiffs(inquiry, changes, args.symbols)
      : reviewOf(inquiry, changes, isWanted);
    const page = pageOf(rows, args, [
      ...new Set([
        ...errors,
        ...notes,
        ...notesOnSkipped(changes.skipped, (path) => inquiry.display(path)),
        ...changes.codebase.snapshot.notes,
        ...inquiry.notes(about),
      ]),
    ]);
    for (const row of page.results.slice(0, MOST_ANCHORS)) anchor?.(row);
    const failures = errors.length + rows.filter(({ type }) => type === "error").length;
    return { comparison: comparison.label, counts: { ...counts, failures }, ...page };
  },

  failed: ({ counts }) => counts.failures > 0,
  render(answer, view) {
    if (view.args.format === "json") return listAsJson(answer, view);
    return view.args.symbols?.length ? diffText(answer, view) : reviewLayout(answer, view);
  },
});
