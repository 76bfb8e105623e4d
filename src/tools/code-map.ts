import { statSync } from "node:fs";
import * as Type from "typebox";
import type { ToolContext } from "./framework/context.ts";
import { type List, listLayout, pageOf } from "./framework/list.ts";
import { listSchema } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";
import { type FileRow, filesText, listFiles } from "./map/files.ts";
import { type SymbolRow, outline, outlinesText } from "./map/outlines.ts";
import { type OverviewRow, overview, overviewLayout } from "./map/overview.ts";
import { type UnusedRow, unusedCode, unusedText } from "./map/unused.ts";
import { type MapArguments, answerEach, mapParameters } from "./map/view.ts";
import { listAsJson } from "./navigation/as-json.ts";

interface Rows {
  overview: OverviewRow;
  files: FileRow;
  outline: SymbolRow;
  unused: UnusedRow;
}
type ViewName = keyof Rows;
type MapAnswer = { [Name in ViewName]: List<Rows[Name]> & { view: Name; errors?: object[] } }[ViewName];

const ANSWERERS = { overview, files: listFiles, outline, unused: unusedCode };

const WITHOUT_EFFECT: Record<ViewName, (keyof MapArguments)[]> = {
  overview: ["glob", "language", "only", "offset"],
  files: ["only", "testPath"],
  outline: ["glob", "testPath"],
  unused: ["depth", "only"],
};

function viewOf({ view, paths }: MapArguments, context: ToolContext): ViewName {
  const isFile = (path: string) => statSync(context.resolve(path), { throwIfNoEntry: false })?.isFile();
  return view ?? (paths?.some(isFile) ? "outline" : "overview");
}

const command = (name: string, view: ViewName, summary: string, examples: string[]) => ({
  name,
  summary,
  examples,
  preset: { view },
  positionals: ["paths" as const],
  aliases: { language: "lang" },
  omit: [...WITHOUT_EFFECT[view], "format" as const],
});

export default defineTool({
  name: "code_map",
  description: "Ranked overview of a code base, its files, outlines of files (only: filters), or unused code.",
  promptSnippet: "Overview, outlines, unused code",
  parameters: mapParameters,
  unlistedParameters: ["testPath", "timeout", "excludeDirs", "maxFileSize", "maxTokens"],
  outputSchema: listSchema(Type.Object({ file: Type.Optional(Type.String()), line: Type.Optional(Type.Integer()) })),
  singleFile: { view: "outline" },
  commands: [
    command("map", "overview", "Give a ranked overview of a code base", ["map", "map src --depth 3 --limit 30"]),
    command("files", "files", "List files by glob and language", ["files src --glob '*.test.*' --lang ts"]),
    command("outline", "outline", "List the symbols of files", [
      "outline a.py b.py",
      "outline src --only public --only undocumented",
    ]),
    command("unused", "unused", "List code that nothing uses", ["unused src"]),
  ],

  async run(args, context): Promise<MapAnswer> {
    const view = viewOf(args, context);
    for (const name of WITHOUT_EFFECT[view])
      if (name in args) context.notes.add(`${name} has no effect on the ${view} view.`);
    const { rows, notes, errors } = await answerEach<Rows[ViewName]>(context, args, ANSWERERS[view]);
    if (view === "unused") (rows as UnusedRow[]).sort((a, b) => Number(a.exported) - Number(b.exported));
    const page = pageOf(rows, view === "overview" ? {} : args, notes);
    return { view, ...page, ...(errors.length > 0 && { errors }) } as MapAnswer;
  },

  failed: ({ errors }) => errors !== undefined,

  render(answer, view) {
    if (view.args.format === "json") return listAsJson<object>(answer, view);
    switch (answer.view) {
      case "overview":
        return overviewLayout(answer.results, view);
      case "files":
        return listLayout(answer, view, filesText);
      case "outline":
        return listLayout(answer, view, outlinesText);
      case "unused":
        return listLayout(answer, view, (rows) => unusedText(rows, answer.notes));
    }
  },
});
