import * as Type from "typebox";
import { budgetParameters, pageParameters } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";
import { matchesSchema, renderMatches, runGroup, runQuery } from "./structural/matches.ts";
import { selectSources, sourceParameters } from "./structural/sources.ts";

const GROUP_NAME = /^\s*[a-z][\w-]*\s*$/i;

export default defineTool({
  name: "tree_sitter_query",
  description: "Run a tree-sitter query on a file or directory and list its captures.",
  promptSnippet: "Run a tree-sitter query",
  parameters: Type.Object({
    file: Type.String({ description: "a file or directory" }),
    query: Type.String({ description: "an S-expression with @captures, or a capture group's name" }),
    ...sourceParameters,
    ...pageParameters,
    ...budgetParameters,
  }),
  unlistedParameters: ["maxFiles", "excludeDirs", "maxFileSize", "maxDepth"],
  outputSchema: matchesSchema,
  commands: [
    {
      name: "query",
      summary: "Run a tree-sitter query",
      positionals: ["file", "query"],
      aliases: { language: "lang" },
      examples: ["query src '(class_definition name: (_) @name)'"],
    },
  ],

  async run(args, context) {
    const run = GROUP_NAME.test(args.query) ? runGroup : runQuery;
    return run(context, await selectSources(context, args.file, args), args.query, args);
  },

  render: renderMatches,
});
