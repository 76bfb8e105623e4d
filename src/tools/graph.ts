import * as Type from "typebox";
import { coverageOf } from "../analysis/coverage.ts";
import { toDot, toMermaid } from "../analysis/diagrams.ts";
import { around, findFocus, trimmer } from "../analysis/graph-focus.ts";
import { toHtml } from "../analysis/graph-page.ts";
import type { Graph } from "../analysis/graph.ts";
import { buildGraph } from "../analysis/graphs.ts";
import { UserError } from "../errors.ts";
import { budgetParameters, stringEnum } from "./framework/parameters.ts";
import { type Answer, defineTool } from "./framework/tool.ts";
import { codebaseAround } from "./structural/codebase.ts";
import { counted, firstFew, notesOnCoverage } from "./structural/notes.ts";
import { pathsOf, selectSources, sourceParameters } from "./structural/sources.ts";

const DEFAULT_DEPTH = 2;

const toJson = ({ type, nodes, edges, metadata }: Graph, notes: readonly string[]) =>
  JSON.stringify({ type, nodes, edges, metadata, notes });

const FORMATS = {
  json: { write: toJson, fileExtension: "json" },
  mermaid: { write: toMermaid, fileExtension: "mmd" },
  dot: { write: toDot, fileExtension: "dot" },
  html: { write: toHtml, fileExtension: "html" },
};

export default defineTool({
  name: "tree_sitter_graph",
  description: "Call, import or inheritance graph of a directory, resolved across files.",
  promptSnippet: "Call, import or inheritance graph",
  parameters: Type.Object({
    directory: Type.Optional(Type.String()),
    graph_type: stringEnum(["calls", "imports", "inheritance"]),
    focus: Type.Optional(Type.String({ description: "only around this name, Owner.name, path:name or file" })),
    depth: Type.Optional(Type.Integer({ minimum: 0, description: `edges from the focus (default ${DEFAULT_DEPTH})` })),
    possible: Type.Optional(Type.Boolean({ description: "add calls whose receiver is unknown but whose name fits" })),
    format: Type.Optional(stringEnum(["json", "mermaid", "dot", "html"])),
    ...sourceParameters,
    ...budgetParameters,
  }),
  unlistedParameters: ["maxFiles", "maxFileSize", "maxDepth"],
  commands: [
    {
      name: "graph",
      summary: "Print a call, import or inheritance graph",
      positionals: ["graph_type", "directory"],
      aliases: { language: "lang" },
      examples: [
        "graph calls src --focus Door.ring",
        "graph imports . --format mermaid",
        "graph inheritance . --json",
        "graph calls . --format html > calls.html",
      ],
    },
  ],

  async run(args, context): Promise<Graph & Answer & { diagram?: string }> {
    const selection = await selectSources(context, args.directory, args);
    const { display, isFile, scope } = selection.target;
    const codebase = await codebaseAround(context, selection);
    const slabOf = (path: string) => codebase.snapshot.slab(path);
    const paths = pathsOf(selection, slabOf);
    const { possible, focus, depth, format = "json" } = args;
    if (isFile && !slabOf(scope)) {
      throw new UserError(`${display(scope)} is in no graph: git ignores it, or it is not code.`);
    }
    let graph = buildGraph(codebase, args.graph_type, paths, { possible, display, cancel: context.cancel });

    const notes = [...selection.notes, ...notesOnCoverage(coverageOf(paths, slabOf), selection.skipped, display)];
    notes.push(...codebase.snapshot.notes);
    if (focus) {
      const { named, seeds } = findFocus(codebase, graph, focus, display);
      graph = around(graph, seeds, depth ?? DEFAULT_DEPTH);
      if (named.length > 1) notes.push(`The focus fits ${named.length} nodes: ${firstFew(named.map(({ id }) => id))}`);
    } else if (depth !== undefined) notes.push("depth has no effect without focus.");
    const { possibleCalls } = graph.metadata;
    if (possibleCalls && !possible) {
      notes.push(
        `Left out: ${counted(possibleCalls, "call")} with only possible targets; the option "possible" adds them.`,
      );
    }
    const isDiagram = format === "mermaid" || format === "dot";
    return { ...graph, notes, ...(isDiagram && { diagram: FORMATS[format].write(graph) }) };
  },

  render(graph, { args, spell }) {
    const { write, fileExtension } = FORMATS[args.format ?? "json"];
    const size = graph.nodes.length;
    const trim = trimmer(graph);
    const advice = args.focus ? `a lower ${spell("depth")}` : spell("focus");
    return {
      size,
      fileExtension,
      isForPeople: args.format === "html",
      text: (count, remarks) => write(count === size ? graph : trim(count), remarks),
      describeCut: (count) =>
        `Showing the ${count} ${args.focus ? "nearest" : "most connected"} of ${size} nodes and ` +
        `${trim(count).edges.length} of ${graph.edges.length} edges; narrow with ${advice} or a subfolder.`,
    };
  },
});
