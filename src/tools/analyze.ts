import * as Type from "typebox";
import { Codebase } from "../analysis/codebase.ts";
import { coverageOf } from "../analysis/coverage.ts";
import { structureOf } from "../analysis/structure.ts";
import { Snapshot } from "../index/snapshot.ts";
import { isDocument } from "../languages/catalog.ts";
import { Planner, factsPlanner } from "../languages/queries.ts";
import { groupRows } from "../search/captures.ts";
import { groupQuery, requireGroup } from "../search/groups.ts";
import type { ToolContext } from "./framework/context.ts";
import { listLayout, pageOf } from "./framework/list.ts";
import { budgetParameters, pageParameters } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";
import { textRows } from "./structural/analysis-text.ts";
import { codebaseAround } from "./structural/codebase.ts";
import { languagesOf, notesOnCutCaptures, underFiles } from "./structural/matches.ts";
import { counted, notesOnCoverage } from "./structural/notes.ts";
import {
  type Selection,
  parseSources,
  pathsOf,
  selectSources,
  sourceAt,
  sourceParameters,
} from "./structural/sources.ts";

/** These come from the facts; any other group is a query, run on the same parse. */
const SECTIONS = ["classes", "functions", "imports"];

/** Parses the selection with `groups` besides its facts, and if `isWhole` the rest of the workspace too. */
async function parse(context: ToolContext, selection: Selection, groups: readonly string[], isWhole: boolean) {
  const isIndexed = selection.sources.every(({ language }) => language.family);
  if (isWhole && isIndexed && groups.length === 0) return codebaseAround(context, selection);
  const { workspace } = selection.target;
  const planner = new Planner({
    facts: true,
    queries: (language, grammar) => groups.map((group) => groupQuery(language, grammar, group)),
  });
  const slabs = await parseSources(context, selection, groups.length > 0 ? planner : factsPlanner);
  const walk = isWhole && (await workspace.walk({ excludeDirs: selection.args.excludeDirs, cancel: context.cancel }));
  const others = walk ? walk.files.filter((path) => !slabs.has(path)) : [];
  const paths = [...slabs.keys(), ...others].sort();
  const rest = {
    ...selection,
    sources: others.flatMap((path) => (!isDocument(path) && sourceAt(workspace.root, path)) || []),
  };
  for (const [path, slab] of await parseSources(context, rest, factsPlanner)) slabs.set(path, slab);
  return new Codebase(Snapshot.of(workspace.root, paths, slabs));
}

function groupsAskedFor(words: readonly string[] | undefined, selection: Selection): string[] {
  const names = (words ?? []).flatMap((word) => word.toLowerCase().split(",")).map((word) => word.trim());
  const groups = names.map((name) => (SECTIONS.includes(name) ? name : requireGroup(name, languagesOf(selection))));
  return groups.length > 0 ? [...new Set(groups)] : SECTIONS;
}

export default defineTool({
  name: "tree_sitter_analyze",
  description: "Classes with their methods, functions and imports of a directory or file, with signatures and docs.",
  promptSnippet: "Classes, methods, functions and imports of a directory",
  parameters: Type.Object({
    directory: Type.Optional(Type.String()),
    groups: Type.Optional(
      Type.Array(Type.String(), { description: "capture groups (default: classes, functions, imports)" }),
    ),
    ...sourceParameters,
    ...pageParameters,
    ...budgetParameters,
  }),
  unlistedParameters: ["limit"],
  commands: [
    {
      name: "analyze",
      summary: "List classes, methods, functions and imports",
      positionals: ["directory"],
      aliases: { language: "lang" },
      examples: ["analyze src", "analyze src --groups classes,comments --json"],
    },
  ],

  async run(args, context) {
    const selection = await selectSources(context, args.directory, args);
    const { display, isFile } = selection.target;
    const groups = groupsAskedFor(args.groups, selection);
    const queried = groups.filter((group) => !SECTIONS.includes(group));
    const leftOut = selection.found - selection.sources.length;
    const isWhole = !isFile && leftOut === 0 && queried.length < groups.length;
    const codebase = await parse(context, selection, queried, isWhole);
    const { snapshot } = codebase;

    const slabOf = (path: string) => snapshot.slab(path)!;
    const paths = pathsOf(selection, slabOf);
    const coverage = coverageOf(paths, slabOf);
    const files = coverage.parsed.map((path) => snapshot.source(path)!);
    const code = queried.length < groups.length ? files.filter((file) => codebase.resolverFor(file)) : [];
    const structure = structureOf(codebase, code, { display, resolveImports: isWhole, cancel: context.cancel });
    const section = <Row>(name: string, rows: Row[]) => (groups.includes(name) ? rows : []);
    const classes = section("classes", structure.classes);
    const functions = section("functions", structure.functions);
    const imports = section("imports", structure.imports);
    const captures = Object.fromEntries(
      queried.map((group, index) => [group, files.flatMap(({ path, slab }) => groupRows(display(path), slab, index))]),
    );

    const languages: Record<string, number> = {};
    for (const { slab } of files) languages[slab.language] = (languages[slab.language] ?? 0) + 1;
    const methods = classes.flatMap((row) => row.methods);
    const listed = Object.entries({ classes, methods, functions, imports }).filter(([name]) =>
      groups.includes(name === "methods" ? "classes" : name),
    );
    const counts = Object.fromEntries(
      [...listed, ...Object.entries(captures)].map(([name, rows]) => [name, rows.length]),
    );
    const summary = {
      filesFound: paths.length + leftOut,
      filesParsed: files.length,
      filesWithSyntaxErrors: coverage.partial.length,
      languages,
      ...counts,
    };
    const skipped = [...coverage.refused, ...selection.skipped].map(({ file, reason }) => ({
      file: display(file),
      reason,
    }));
    const notes = [
      ...selection.notes,
      ...notesOnCutCaptures(coverage.parsed, slabOf, selection),
      ...notesOnCoverage(coverage, selection.skipped, display),
      ...snapshot.notes,
    ];
    if (!isWhole && imports.length > 0) notes.push("Imports are traced to files only for a whole directory.");
    return { summary, classes, functions, imports, ...(queried.length > 0 && { captures }), skipped, notes };
  },

  render(answer, view) {
    const { filesFound, filesParsed, filesWithSyntaxErrors, languages, ...counts } = answer.summary;
    const tally = (numbers: object) =>
      Object.entries(numbers)
        .map(([name, count]) => `${name} ${count}`)
        .join(", ");
    const broken = filesWithSyntaxErrors > 0 ? `, ${filesWithSyntaxErrors} in part` : "";
    const heading = `Parsed ${filesParsed} of ${counted(filesFound, "file")}${broken} (${tally(languages) || "none"}): ${tally(counts)}`;
    const page = pageOf(textRows(answer, answer.captures), view.args);
    return listLayout(page, view, (rows) => `${heading}\n${underFiles(rows, ({ text }) => text)}`.trimEnd());
  },
});
