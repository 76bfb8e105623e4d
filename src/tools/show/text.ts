// The answer of code_show as text. Under a tight budget each target keeps its beginning.
import { type Layout, withRemarks } from "../framework/layout.ts";
import { listLayout } from "../framework/list.ts";
import { formatLine } from "../framework/source-lines.ts";
import type { View } from "../framework/tool.ts";
import { inTurn } from "../navigation/targets.ts";
import { type Arguments, CONTEXT_LISTS, type ListName, type Related, type ShowAnswer, type Shown } from "./answer.ts";

const DOC_LINES = 12;
/** These say "none" where they are empty; the others would only cost tokens. */
const ALWAYS_NAMED = new Set<ListName>(["callers", "uses", "tests", "subtypes", "importers"]);

const linesOf = ({ text, startLine, endLine }: Shown) => (endLine < startLine ? [] : text.split("\n"));

const markOf = ({ confidence }: Related) => (confidence === "possible" ? "(possible)" : "");
const joined = (...words: (string | undefined)[]) => words.filter(Boolean).join(" ");

/** A line for each entry, after its file unless that is the one before it, which at first is the shown one. */
function longEntries(entries: readonly Related[], home: string): string[] {
  return entries.map((entry, index) => {
    const { name, file, line, signature, text, anchor } = entry;
    const heading = file === (entries[index - 1]?.file ?? (text === undefined && home)) ? "" : `${file}\n`;
    if (text !== undefined)
      return `${heading} ${joined(markOf(entry), name, formatLine({ line: line!, text, ...(anchor && { anchor }) }))}`;
    return `${heading} ${joined(`${line}`, signature!.includes(name!.split(".").at(-1)!) ? "" : name, signature)}`;
  });
}

/** A place in the same file as the one before it is only its line. */
function shortEntries(entries: readonly Related[], home: string): string[] {
  return entries.map((entry, index) => {
    const { name, file, line } = entry;
    const place = line === undefined ? file : `${file === (entries[index - 1]?.file ?? home) ? "" : file}:${line}`;
    return joined(name, place, markOf(entry));
  });
}

function contextLines(shown: Shown, view: View<Arguments>): string[] {
  const { doc = "", context = {}, file, text } = shown;
  const isWhole = view.args.maxTokens !== undefined;
  // A docstring is in the source already.
  const docLines =
    doc && !doc.split("\n").every((line) => text.includes(line.trim())) ? doc.split("\n").filter(Boolean) : [];
  const docShown = isWhole || docLines.length <= DOC_LINES ? docLines : [...docLines.slice(0, DOC_LINES), "…"];
  const lists = Object.entries(CONTEXT_LISTS).flatMap(([name, usual]) => {
    const all = context[name as ListName];
    if (!all?.length)
      return all && ALWAYS_NAMED.has(name as ListName) ? `${name}: none found${name === "tests" ? " nearby" : ""}` : [];
    const entries = all.slice(0, isWhole ? Infinity : usual);
    const title = entries.length < all.length ? `${name} (${entries.length} of ${all.length}):` : `${name}:`;
    const isLong = all[0]!.text !== undefined || all[0]!.signature !== undefined;
    const [first, ...rest] = isLong ? longEntries(entries, file) : shortEntries(entries, file);
    if (isLong) return [`${title}\n${first}`, ...rest];
    // Pieces of a long list, so that the budget can cut it.
    return [
      `${title} ${[first, ...rest.slice(0, usual - 1)].join(", ")}`,
      ...rest.slice(usual - 1).map((each) => ` ${each}`),
    ];
  });
  return [...docShown.map((line, index) => (index === 0 ? `doc: ${line}` : ` ${line}`)), ...lists];
}

function blockOf(shown: Shown, view: View<Arguments>) {
  const { name, kind, file, startLine, endLine, anchors } = shown;
  const source = linesOf(shown);
  const context = contextLines(shown, view);
  const range = endLine < startLine ? " is empty" : `:${startLine}-${endLine}`;
  return {
    parts: [source.length, context.length],
    text(sourceCount: number, contextCount: number): string {
      const next = startLine + sourceCount;
      const lines = source
        .slice(0, sourceCount)
        .map((text, index) => `${anchors?.[index] ?? startLine + index}|${text}`);
      return [
        `${file}${range}${name ? ` ${kind} ${name}` : ""}`,
        ...lines,
        ...(next <= endLine ? [`… the rest is ${file}:${next}-${endLine}`] : []),
        ...context.slice(0, contextCount),
        ...(contextCount < context.length ? [`… ${context.length - contextCount} more lines of context`] : []),
      ].join("\n");
    },
  };
}

export function textLayout(answer: ShowAnswer, view: View<Arguments>): Layout {
  const { results, errors, total } = answer;
  const blocks = results.map((each) => blockOf(each, view));
  // Each block has two parts, its source and its context, and an item is one line of a part. The first brings the heading.
  const streams = blocks.map(({ parts }, block) =>
    inTurn(
      parts.map((count, part) => new Array<number>(part === 0 ? Math.max(1, count) : count).fill(2 * block + part)),
    ),
  );
  // A heading and one line say little, so a block enters with several.
  const chunked = streams.map((items) =>
    Array.from({ length: Math.ceil(items.length / 8) }, (_, at) => items.slice(8 * at, 8 * at + 8)),
  );
  const order = inTurn(chunked).flat();
  const size = errors.length + order.length;
  const countsOf = (count: number) => {
    const counts = new Array<number>(2 * blocks.length).fill(0);
    for (const part of order.slice(0, Math.max(0, count - errors.length))) counts[part]!++;
    return counts;
  };
  const list = listLayout(answer, view, () => "");
  const begun = (count: number) => countsOf(count).filter((lines, part) => part % 2 === 0 && lines > 0).length;
  const placeOf = (target: string) => view.args.targets.findIndex((each) => each.trim() === target);
  return {
    size,
    describeCut: (count) => (begun(count) < total ? list.describeCut(begun(count)) : "Cut to the budget."),
    text(count, remarks) {
      const counts = countsOf(count);
      const sections = [
        ...errors.slice(0, count).map(({ target, error }) => ({ target, text: error })),
        ...blocks.flatMap((block, at) =>
          counts[2 * at] ? { target: results[at]!.target, text: block.text(counts[2 * at]!, counts[2 * at + 1]!) } : [],
        ),
      ];
      const body = sections
        .sort((a, b) => placeOf(a.target) - placeOf(b.target))
        .map(({ text }) => text)
        .join("\n\n");
      return withRemarks(
        body,
        count === size && results.length < total ? [...remarks, list.describeCut(results.length)] : remarks,
      );
    },
  };
}
