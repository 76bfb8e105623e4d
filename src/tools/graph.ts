import * as Type from "typebox";
import { openCodebase } from "../analysis/codebase.ts";
import { buildGraph } from "../analysis/graphs.ts";
import { budgetParameters, stringEnum } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";

export default defineTool({
  name: "tree_sitter_graph",
  description: "Call, import or inheritance graph of a directory, as JSON.",
  parameters: Type.Object({
    graph_type: stringEnum(["calls", "imports", "inheritance"]),
    directory: Type.Optional(Type.String()),
    possible: Type.Optional(Type.Boolean()),
    ...budgetParameters,
  }),
  commands: [{ name: "graph", summary: "Print a graph", positionals: ["graph_type", "directory"] }],

  async run(args, context) {
    const { workspace, scope, display } = context.open(args.directory);
    const { cancel } = context;
    const { codebase, files } = await openCodebase(workspace, { scope, cancel });
    const graph = buildGraph(codebase, args.graph_type, files, { possible: args.possible, display, cancel });
    return { ...graph, notes: [...codebase.snapshot.notes] };
  },

  render: (graph) => JSON.stringify(graph),
});
