import { docOf } from "../analysis/describe.ts";
import { partsOf } from "../analysis/identity.ts";
import { kindOf, qualifiedName } from "../analysis/naming.ts";
import { UsageError } from "../errors.ts";
import { defaultMaxTokens } from "./framework/layout.ts";
import { pageOf } from "./framework/list.ts";
import { defineTool } from "./framework/tool.ts";
import { listAsJson } from "./navigation/as-json.ts";
import { Inquiry } from "./navigation/inquiry.ts";
import { MAX_DEFINITIONS, orFailure, tooManyDefinitions } from "./navigation/targets.ts";
import { type Arguments, type ShowAnswer, type Shown, outputSchema, parameters } from "./show/answer.ts";
import { contextOfFile, contextOfSymbol } from "./show/context.ts";
import { type Passage, indexedPassages, isSurelyFile, plainPassage } from "./show/passages.ts";
import { textLayout } from "./show/text.ts";
import { firstFew } from "./structural/notes.ts";

/** With context, the list of its members stands for the body of a longer type or file. */
const LONGEST_SHOWN_WHOLE = 40;
/** No line takes fewer tokens, so those beyond the budget need no anchors. */
const TOKENS_PER_LINE = 4;

function surroundingsOf(inquiry: Inquiry, { kind, path, file }: Passage): Pick<Shown, "context" | "doc"> {
  if (typeof kind === "string") {
    const isIndexed = inquiry.codebase.snapshot.has(path) && inquiry.display(path) === file;
    return kind === "file" && isIndexed ? { context: contextOfFile(inquiry, path) } : {};
  }
  const doc = partsOf(inquiry.codebase, kind).map(docOf).find(Boolean);
  return { ...(doc && { doc }), context: contextOfSymbol(inquiry, kind) };
}

function show(inquiry: Inquiry | undefined, passage: Passage, args: Arguments): Shown {
  const { target, lines, path, file, first, last, kind } = passage;
  const surroundings = args.context ? surroundingsOf(inquiry!, passage) : {};
  const head =
    typeof kind === "string"
      ? { kind, line: first }
      : { name: qualifiedName(inquiry!.codebase, kind), kind: kindOf(inquiry!.codebase, kind), line: kind.line };
  const isSummed =
    surroundings.context?.members?.length &&
    last - first >= LONGEST_SHOWN_WHOLE &&
    !(typeof kind === "object" && kind.isCallable);
  const source = lines.range(
    path,
    first,
    isSummed ? head.line : last,
    (args.maxTokens ?? defaultMaxTokens) / TOKENS_PER_LINE,
  );
  const anchors = source.flatMap(({ anchor }) => anchor ?? []);
  const text = source.map((each) => each.text).join("\n");
  return {
    target,
    ...head,
    file,
    startLine: first,
    endLine: last,
    text,
    ...(anchors.length > 0 && { anchors }),
    ...surroundings,
  };
}

export default defineTool({
  name: "code_show",
  description: "Source of symbols, files or line ranges, with edit anchors.",
  promptSnippet: "Source of symbols, with their context",
  parameters,
  outputSchema,
  unlistedParameters: ["format", "directory", "testPath", "timeout", "excludeDirs", "maxFileSize", "limit", "offset"],
  commands: [
    {
      name: "show",
      summary: "Print the source of symbols, files or line ranges",
      positionals: ["targets"],
      examples: ["show Door.ring --context", "show src/door.py:10-40 Horn"],
    },
  ],

  async run(args, context): Promise<ShowAnswer> {
    const targets = [...new Set(args.targets.map((target) => target.trim()))];
    if (targets.length === 0 || targets.includes(""))
      throw new UsageError("Name a symbol, file or range as each target.");
    const errors: ShowAnswer["errors"] = [];
    const notes: string[] = [];
    const passages: Passage[] = [];
    // Files and ranges alone never wait for the index.
    let inquiry = args.context ? await Inquiry.open(context, args) : undefined;
    for (const target of targets) {
      const fail = (error: string) => (errors.push({ target, error }), []);
      let found = orFailure<Passage[] | undefined>(() => {
        const plain = isSurelyFile(target) && args.directory === undefined ? plainPassage(context, target) : undefined;
        return plain && [plain];
      }, fail);
      if (!found) {
        const opened = (inquiry ??= await Inquiry.open(context, args));
        found = orFailure(() => indexedPassages(opened, context, target), fail);
      }
      if (found.length > MAX_DEFINITIONS) notes.push(tooManyDefinitions(target, found.length));
      passages.push(...found.slice(0, MAX_DEFINITIONS));
    }

    const page = pageOf(passages, args);
    const results = page.results.flatMap((passage) =>
      orFailure(
        () => [show(inquiry, passage, args)],
        (error) => (errors.push({ target: passage.target, error }), []),
      ),
    );
    const symbols = page.results.flatMap(({ kind }) => (typeof kind === "string" ? [] : kind));
    const broken = symbols.filter(({ file, startLine, endLine }) =>
      file.slab.errorLines.some((line) => startLine <= line && line <= endLine + 1),
    );
    if (broken.length > 0)
      notes.push(`Syntax errors may have moved the end of ${firstFew(broken.map(({ name }) => name))}.`);
    notes.push(...(inquiry?.notes([...(args.context ? symbols : []), ...errors.map(({ target }) => target)]) ?? []));
    return { results, total: page.total, errors, notes };
  },

  render: (answer, view) => (view.args.format === "json" ? listAsJson : textLayout)(answer, view),

  failed: ({ errors }) => errors.length > 0,
});
