import * as Type from "typebox";
import { budgetParameters, pageParameters } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";
import { matchesSchema, renderMatches, runGroup } from "./structural/matches.ts";
import { selectSources, sourceParameters } from "./structural/sources.ts";

export default defineTool({
  name: "tree_sitter_capture",
  description: "List every item of one capture group in a file or directory.",
  promptSnippet: "List classes, functions, imports, calls or comments",
  parameters: Type.Object({
    path: Type.String(),
    captureGroup: Type.String({ description: "such as classes, functions, imports, calls, comments" }),
    ...sourceParameters,
    ...pageParameters,
    ...budgetParameters,
  }),
  outputSchema: matchesSchema,
  commands: [
    {
      name: "capture",
      summary: "List the items of one capture group",
      positionals: ["path", "captureGroup"],
      aliases: { language: "lang" },
      examples: ["capture src classes"],
    },
  ],

  run: async (args, context) =>
    runGroup(context, await selectSources(context, args.path, args), args.captureGroup, args),

  render: renderMatches,
});
