import { shorten } from "../../analysis/describe.ts";
import type { Layout } from "../framework/layout.ts";
import { type Page, listLayout } from "../framework/list.ts";
import { formatLine } from "../framework/source-lines.ts";
import type { View } from "../framework/tool.ts";
import { counted } from "../structural/notes.ts";
import type { ReviewAnswer, Row } from "./answer.ts";

export const DEFAULT_DEPTH = 1;
const SIGNATURE_WIDTH = 200;

type ReviewView = View<Page & { depth?: number }>;

/** Consecutive items with the same key. */
function runsOf<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const runs: Item[][] = [];
  items.forEach((item, at) =>
    at > 0 && keyOf(items[at - 1]!) === keyOf(item) ? runs.at(-1)!.push(item) : runs.push([item]),
  );
  return runs;
}

function summaryOf({ comparison, counts }: ReviewAnswer): string {
  const { file = 0, conflict, dangling, caller, test = 0, impact = 0 } = counts;
  if (file === 0 && !conflict) return `${comparison}: no changes.`;
  const symbols = ["added", "changed", "removed", "moved", "renamed"].filter((change) => counts[change]);
  const parts = [
    counted(file, "file"),
    symbols.length > 0 && `symbols ${symbols.map((change) => `${counts[change]} ${change}`).join(", ")}`,
    conflict && counted(conflict, "conflict"),
    dangling && counted(dangling, "dangling use"),
    caller && `${counted(caller, "caller")} to check`,
    impact > 0 && `impact on ${impact} more`,
    test > 0 ? counted(test, "test file") : "no test found that reaches it",
  ];
  return `${comparison}: ${parts.filter(Boolean).join("; ")}.`;
}

function describeChange({ change, difference, oldFile, oldName }: Row): string {
  const words = [
    change === "moved" ? `moved from ${oldFile}` : change === "renamed" ? `renamed from ${oldName}` : change!,
    ...(difference ? [change === "changed" ? difference : `and changed ${difference}`] : []),
  ];
  return words.join(" ");
}

function symbolLines(row: Row): string[] {
  const { line, kind, name, signature, oldSignature } = row;
  const head = `  ${line} ${kind} ${name} ${describeChange(row)}`;
  if (oldSignature === undefined) return [head];
  if (oldSignature === signature) return [`${head} (its visibility, a modifier or a late parameter)`];
  return [head, `    - ${shorten(oldSignature, SIGNATURE_WIDTH)}`, `    + ${shorten(signature!, SIGNATURE_WIDTH)}`];
}

function changeLines(rows: readonly Row[]): string[] {
  // A removed symbol of a renamed file has the old path, so a file's rows are told by their order.
  const starts = rows.flatMap(({ type }, at) => (type === "file" || at === 0 ? at : []));
  return starts.flatMap((start, index) => {
    const group = rows.slice(start, starts[index + 1]);
    const { type, file, change, oldFile, remark } = group[0]!;
    const status = `${change}${oldFile ? ` from ${oldFile}` : ""}${remark ? ` (${remark})` : ""}`;
    const lines = [type === "file" ? `${file} ${status}` : file];
    const symbols = group.filter((row) => row.type === "symbol");
    const isWhole = ["added", "untracked", "deleted"].includes(change!) && symbols.every(({ oldFile }) => !oldFile);
    if (type === "file" && isWhole && symbols.length > 0) {
      const names = symbols.flatMap(({ implied, name }) => (implied ? [] : name!));
      return [...lines, `  ${symbols[0]!.change} ${names.join(", ")}`];
    }
    for (const run of runsOf(symbols, ({ implied, change: how }) => implied && how)) {
      if (!run[0]!.implied) lines.push(...run.flatMap(symbolLines));
      else lines.push(`    ${counted(run.length, "symbol")} ${run[0]!.change} with it`);
    }
    return lines;
  });
}

function siteLines(rows: readonly Row[]): string[] {
  return runsOf(rows, ({ file }) => file).flatMap((run) => [
    run[0]!.file,
    ...run.map((row) => {
      const { name, target, remark, type } = row;
      const about = [name && `in ${name}`, type === "dangling" && `needs ${target}`, remark].filter(Boolean);
      return `  ${formatLine({ ...row, text: row.text! })}${about.length > 0 ? `  [${about.join(", ")}]` : ""}`;
    }),
  ]);
}

const markOf = ({ confidence }: Row) => (confidence === "possible" ? " (possible)" : "");

function impactLines(rows: readonly Row[], view: ReviewView): string[] {
  const { depth = DEFAULT_DEPTH } = view.args;
  const production = rows.filter(({ test }) => !test);
  const named = production.filter((row) => row.depth! <= (row.confidence === "possible" ? depth - 1 : depth));
  const lines = runsOf(named, (row) => `${row.depth} ${row.confidence}`).flatMap((level) => {
    const byFile = new Map<string, string[]>();
    for (const { file, name = "top level", line } of level)
      if (!byFile.get(file)?.push(`${name}@${line}`)) byFile.set(file, [`${name}@${line}`]);
    const files = [...byFile].map(([file, names]) => `${file}: ${names.join(", ")}`);
    return [`Impact at ${counted(level[0]!.depth!, "step")}${markOf(level[0]!)}:`, ...files];
  });
  const rest = production.length - named.length;
  return rest > 0
    ? [...lines, `Impact on ${rest} further or only possible; raise ${view.spell("depth")} to name them.`]
    : lines;
}

function sectionLines(rows: readonly Row[], view: ReviewView): string[] {
  const first = rows[0]!;
  switch (first.type) {
    case "conflict":
      return ["Conflicts:", ...rows.map(({ file, line, change }) => `${file}:${line} ${change}`)];
    case "dangling":
      return [`Still pointing at what is gone${markOf(first)}:`, ...siteLines(rows)];
    case "caller":
      return [`Callers of ${first.target}${markOf(first)}:`, ...siteLines(rows)];
    case "test":
      return ["Tests to run:", ...rows.map((row) => row.file + markOf(row))];
    case "impact":
      return impactLines(rows, view);
    default:
      return ["Changes:", ...changeLines(rows)];
  }
}

function sectionOf({ type, target, confidence }: Row): string {
  if (type === "dangling" || type === "caller") return `${type} ${confidence} ${type === "caller" && target}`;
  return type === "symbol" ? "file" : type;
}

export function reviewLayout(answer: ReviewAnswer, view: ReviewView): Layout {
  const layout = listLayout(answer, view, (rows) =>
    [summaryOf(answer), ...runsOf(rows, sectionOf).flatMap((section) => sectionLines(section, view))].join("\n"),
  );
  const firstTest = answer.results.findIndex(({ type }) => type === "test");
  const pointer = ` Tests start at ${view.spell("offset", (view.args.offset ?? 0) + firstTest)}.`;
  return { ...layout, describeCut: (count) => layout.describeCut(count) + (firstTest > count ? pointer : "") };
}

export function diffText({ comparison, results, total }: ReviewAnswer, view: ReviewView): string {
  const blocks = results.map((row) => {
    const { type, file, line, kind, name, text } = row;
    return type === "error" ? text : `${file}:${line} ${kind} ${name} ${describeChange(row)}${text ? `\n${text}` : ""}`;
  });
  const next = (view.args.offset ?? 0) + results.length;
  const rest = next < total ? [`${total} in all; continue with ${view.spell("offset", next)}.`] : [];
  return [`${comparison}:`, ...blocks, ...rest].join("\n");
}
