import { UsageError } from "../errors.ts";
import { pageOf } from "./framework/list.ts";
import { type Command, defineTool } from "./framework/tool.ts";
import { Inquiry } from "./navigation/inquiry.ts";
import { type Arguments, type RefsAnswer, type RelationName, outputSchema, parameters } from "./refs/answer.ts";
import { GRAPH_FORMATS, graphLayout, graphOf } from "./refs/graph.ts";
import { inquire } from "./refs/inquire.ts";
import { notesOnGaps } from "./refs/notes.ts";
import { listedOf, rowMaker, summaryOf } from "./refs/rows.ts";
import { jsonLayout, mayBeShown, textLayout } from "./refs/text.ts";

type Parameter = keyof Arguments;

/** The options that only some relations have. */
const OWN_OPTIONS: Partial<Record<Parameter, RelationName[]>> = {
  role: ["references"],
  external: ["references", "callers", "callees", "dependencies"],
  crossLanguage: ["references", "callers", "callees"],
  noTests: ["references", "callers", "callees", "impact", "importers", "dependencies", "implementations"],
  resolvedOnly: ["references", "callers", "callees", "impact", "importers"],
};

const foreignOptions = (relation: RelationName) =>
  (Object.keys(OWN_OPTIONS) as Parameter[]).filter((name) => !OWN_OPTIONS[name]!.includes(relation));

function command(name: string, relation: RelationName, summary: string, ...examples: string[]): Command<Parameter> {
  const omit = foreignOptions(relation);
  return {
    name,
    summary,
    positionals: ["targets"],
    preset: { relation },
    omit,
    examples: examples.map((each) => `${name} ${each}`),
  };
}

export default defineTool({
  name: "code_refs",
  description:
    "Relations of symbols or files, resolved by scope and type. Default: references. impact is transitive and names the tests to run.",
  promptSnippet: "References, callers, callees, impact, importers",
  parameters,
  outputSchema,
  unlistedParameters: ["role", "resolvedOnly", "directory", "timeout", "excludeDirs", "maxFileSize", "limit"],
  commands: [
    command("refs", "references", "List the uses of symbols", "Door.ring", "Door.state --role write"),
    command("callers", "callers", "List the calls of symbols", "Door.ring --depth 2", "json.dumps --external"),
    command("callees", "callees", "List what symbols call", "main --depth 3 --format mermaid"),
    command("path", "path", "Find the shortest chain of calls from one symbol to another", "main Horn.ring"),
    command("impact", "impact", "List what a change may break, and the tests to run", "Door.ring src/horn.py"),
    command("importers", "importers", "List the imports of files or packages", "src/door.ts lodash"),
    command("deps", "dependencies", "List what files or packages import", "src/shop --external"),
    command("impls", "implementations", "List subtypes, or the overrides of a member", "Store Store.save"),
  ],

  async run(args, context): Promise<RefsAnswer> {
    const { relation = "references", format = "text", targets } = args;
    if (targets.length < (relation === "path" ? 2 : 1) || targets.some((each) => !each.trim()))
      throw new UsageError(
        relation === "path" ? "A path needs two targets: from and to." : "Name a symbol or file as each target.",
      );
    const inquiry = await Inquiry.open(context, args);
    const { sections, notes } = inquire(inquiry, args);
    const lists = sections.map((section) => listedOf(inquiry, section, args));
    const subjects = sections.map((section, index) => summaryOf(inquiry, section, lists[index]!, args));
    for (const name of foreignOptions(relation)) if (args[name]) notes.push(`${name} has no effect on ${relation}.`);
    notes.push(...notesOnGaps(inquiry, sections, relation));

    const page = pageOf(lists.flat(), args, notes);
    const isGraph = format !== "text" && format !== "json";
    const shown = mayBeShown(isGraph ? [] : page.results, args);
    const rowOf = rowMaker(inquiry, args);
    const answer = { ...page, results: page.results.map((each, index) => rowOf(each, shown.has(index))), subjects };
    if (!isGraph) return answer;
    const { graph, notes: cut } = graphOf(inquiry, sections, page.results, args);
    return {
      ...answer,
      notes: [...notes, ...cut],
      graph,
      ...(format !== "graph" && { diagram: GRAPH_FORMATS[format].write(graph) }),
    };
  },

  render(answer, view) {
    const { format = "text" } = view.args;
    if (format === "text") return textLayout(answer, view);
    if (format === "json") return jsonLayout(answer, view);
    return graphLayout(
      answer.graph!,
      format,
      answer.subjects.flatMap(({ error }) => error ?? []),
    );
  },

  failed: ({ subjects }) => subjects.some(({ error }) => error !== undefined),
});
