import * as Type from "typebox";
import { UsageError } from "../errors.ts";
import { meaningsOf } from "../search/embedding/meanings.ts";
import { MAX_QUERY_LENGTH } from "../search/team/conventions.ts";
import { SEARCHABLE_KINDS } from "../search/symbol-traits.ts";
import { withRemarks } from "./framework/layout.ts";
import { type List, listLayout } from "./framework/list.ts";
import { budgetParameters, listSchema, pageParameters, stringEnum } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";
import { listAsJson } from "./navigation/as-json.ts";
import { inquiryParameters } from "./navigation/inquiry.ts";
import { answerQuery } from "./search/answer.ts";
import { type Row, rowSchema, rowsText } from "./search/rows.ts";
import { notesOnRefused, openTerritory } from "./search/territory.ts";

const DEFAULT_LIMIT = 10;

function kindsNamed(written: string): Set<string> {
  const kinds = written
    .toLowerCase()
    .split(/[\s,|]+/)
    .filter(Boolean);
  const unknown = kinds.find((kind) => !(SEARCHABLE_KINDS as readonly string[]).includes(kind));
  if (unknown) throw new UsageError(`There is no kind "${unknown}". Choose from ${SEARCHABLE_KINDS.join(", ")}.`);
  return new Set(kinds);
}

export default defineTool({
  name: "search_codebase",
  mayUseNetwork: true,
  description: "Find symbols by name (partial or misspelt too), or code by what it does. Ranked, anchored snippets.",
  promptSnippet: "Find code by name or concept",
  parameters: Type.Object({
    query: Type.Array(Type.String(), { minItems: 1 }),
    mode: Type.Optional(stringEnum(["auto", "symbol", "concept"])),
    kind: Type.Optional(Type.String()),
    lang: Type.Optional(Type.String()),
    path: Type.Optional(Type.String()),
    repo: Type.Optional(Type.String()),
    format: Type.Optional(stringEnum(["text", "json"])),
    ...pageParameters,
    ...budgetParameters,
    ...inquiryParameters,
  }),
  unlistedParameters: [
    "format",
    "offset",
    "maxTokens",
    "directory",
    "testPath",
    "timeout",
    "excludeDirs",
    "maxFileSize",
  ],
  outputSchema: listSchema(rowSchema),
  commands: [
    {
      name: "search",
      summary: "Find symbols by name, or code by concept",
      positionals: ["query"],
      omit: ["format"],
      aliases: { lang: "language" },
      examples: ['search "where is renewal handled"', "search parse_url --mode symbol --kind function --path src"],
    },
  ],

  async run(args, context): Promise<List<Row>> {
    const { mode = "auto", kind, limit = DEFAULT_LIMIT, offset = 0, excludeDirs, maxFileSize } = args;
    const queries = [...new Set([args.query].flat().map((query) => query.trim()))];
    if (!queries.some(Boolean)) throw new UsageError("The query is empty. Give a name, or say what the code does.");
    const kinds = kind?.trim() ? kindsNamed(kind) : undefined;
    const territory = await openTerritory(context, args);
    const answers = [];
    for (const query of queries) {
      const request = { ...args, mode, kinds, limit, offset };
      if (query.length > MAX_QUERY_LENGTH)
        context.notes.add(`Only the first ${MAX_QUERY_LENGTH} characters of a query count.`);
      const answer = await answerQuery(context, territory, query.slice(0, MAX_QUERY_LENGTH), request);
      answers.push(
        queries.length > 1 ? { ...answer, results: answer.results.map((row) => ({ query, ...row })) } : answer,
      );
    }
    const notes = [...answers.flatMap((each) => each.notes), ...territory.notes, ...notesOnRefused(territory)];
    for (const { inquiry } of territory.regions) {
      notes.push(...inquiry.notes());
      const { workspace, scope, isFile } = inquiry.target;
      meaningsOf(workspace).catchUp({ scope: isFile ? "" : scope, excludeDirs, maxFileSize });
    }
    const total = answers.reduce((sum, each) => sum + each.total, 0);
    return { results: answers.flatMap((each) => each.results), total, notes: [...new Set(notes)] };
  },

  render(list, view) {
    if (view.args.format === "json") return listAsJson(list, view);
    if (!list.results[0]?.query) return listLayout(list, view, rowsText);
    // Each query has a page of its own, so a place in the whole is no offset.
    const next = view.spell("offset", (view.args.offset ?? 0) + (view.args.limit ?? DEFAULT_LIMIT));
    const position = (count: number) => `Showing ${count} of ${list.total}`;
    const isCut = (view.args.offset ?? 0) + list.results.length < list.total;
    return {
      size: list.results.length,
      describeCut: (count) => `${position(count)}.`,
      text(count, remarks) {
        const more = isCut && count === list.results.length ? [`${position(count)}; continue each with ${next}.`] : [];
        return withRemarks(rowsText(list.results.slice(0, count)), [...remarks, ...more]);
      },
    };
  },
});
