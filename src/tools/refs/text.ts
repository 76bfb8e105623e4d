// The answer as text: under each subject, its rows by file.
import { type Layout, defaultMaxTokens, withRemarks } from "../framework/layout.ts";
import { listLayout } from "../framework/list.ts";
import { formatLine } from "../framework/source-lines.ts";
import type { View } from "../framework/tool.ts";
import { inTurn } from "../navigation/targets.ts";
import { counted, firstFew } from "../structural/notes.ts";
import type { Arguments, RefsAnswer, RelationName, Row, SubjectSummary } from "./answer.ts";
import { isOutward } from "./rows.ts";

/** How many rows of a subject the text has unless the call sets a limit, an offset or a budget. */
const USUAL = { resolved: 100, possible: 12, direct: 40, indirect: 10, tests: 5, possibleImpact: 4, testFiles: 15 };
const FEWEST_POSSIBLE = 3;
/** No row takes fewer tokens, and a test file's name gets this many of the budget. */
const TOKENS = { row: 8, testFile: 40 };

type Ranked = Pick<Row, "subject" | "confidence" | "test" | "depth">;
type Group = keyof typeof USUAL;

function groupOf({ confidence, test, depth }: Ranked, relation: RelationName | undefined): Group {
  if (relation !== "impact") return relation === "path" ? "resolved" : confidence;
  return confidence === "possible" ? "possibleImpact" : test ? "tests" : depth > 1 ? "indirect" : "direct";
}

/** Namesakes tend to share their possible rows. */
const usualCount = (group: Group, subjects: number) =>
  group === "possible" ? Math.max(FEWEST_POSSIBLE, Math.floor(USUAL.possible / subjects)) : USUAL[group];

/** The indexes of the rows to show, in the order in which they get their share of the budget. */
export function showingOrder(rows: readonly Ranked[], args: Arguments): number[] {
  const { relation, limit, offset, maxTokens, format } = args;
  // Following offsets must show every row once.
  if (offset !== undefined || limit !== undefined || format === "json") return [...rows.keys()];
  const bySubject = new Map(
    rows.map(({ subject }) => [subject, { shown: [] as number[], counts: new Map<Group, number>() }]),
  );
  rows.forEach((row, index) => {
    const { shown, counts } = bySubject.get(row.subject)!;
    const group = groupOf(row, relation);
    counts.set(group, (counts.get(group) ?? 0) + 1);
    if (maxTokens !== undefined || counts.get(group)! <= usualCount(group, bySubject.size)) shown.push(index);
  });
  return inTurn([...bySubject.values()].map(({ shown }) => shown));
}

/** Those that the text may have room for. */
export const mayBeShown = (rows: readonly Ranked[], args: Arguments) =>
  new Set(showingOrder(rows, args).slice(0, (args.maxTokens ?? defaultMaxTokens) / TOKENS.row));

const NOUNS: Record<RelationName, string> = {
  references: "reference",
  callers: "call site",
  callees: "call",
  path: "call",
  impact: "dependant",
  importers: "import",
  dependencies: "import",
  implementations: "implementation",
};

function countsOf({ total, possible, tests }: SubjectSummary, relation: RelationName): string {
  if (total === 0)
    return relation === "path"
      ? "no call path found"
      : `no ${relation === "callers" ? "callers" : `${NOUNS[relation]}s`} found in the project`;
  if (relation === "path") return counted(total, "call") + (possible > 0 ? `, ${possible} of them only possible` : "");
  const resolved = total - possible;
  if (resolved === 0) return `${counted(possible, `possible ${NOUNS[relation]}`)}, none resolved`;
  const sure =
    relation === "impact"
      ? `affects ${resolved - tests} in production, ${tests} in tests`
      : counted(resolved, NOUNS[relation]);
  return possible > 0 ? `${sure}, ${possible} possible` : sure;
}

function testFilesLine({ testFiles }: SubjectSummary, room: number, view: View<Arguments>): string[] {
  if (!testFiles) return [];
  const resolved = testFiles.filter(({ confidence }) => confidence === "resolved").length;
  const most = view.args.maxTokens ? room : Math.min(room, resolved + USUAL.tests);
  const names = testFiles
    .slice(0, most)
    .map(({ file, confidence }) => file + (confidence === "possible" ? " (possible)" : ""));
  const rest = testFiles.length > most ? ` and ${testFiles.length - most} more (raise ${view.spell("maxTokens")})` : "";
  return [`Tests to run: ${names.join(", ") || (rest ? "…" : "none found")}${rest}`];
}

const testFilesShown = ({ maxTokens }: Arguments, subjects: number) =>
  Math.ceil(
    Math.min(maxTokens ? Infinity : USUAL.testFiles, (maxTokens ?? defaultMaxTokens) / TOKENS.testFile / subjects),
  );

function titleOf({ id, name, kind, file, line }: SubjectSummary): string {
  return name === undefined ? id : line === undefined ? `${name} (${kind})` : `${name} (${kind} ${file}:${line})`;
}

function headingOf({ confidence, test, depth }: Row, relation: RelationName): string {
  if (relation === "path") return "";
  const words = [
    confidence === "possible" && "possible",
    relation === "impact" && (test ? "tests" : "production"),
    depth > 1 && `depth ${depth}`,
  ];
  return words.filter(Boolean).join(", ");
}

/** What the line's own text does not say. */
function labelOf(row: Row, subject: SubjectSummary, relation: RelationName): { before: string; after: string } {
  const { name, kind, enclosing, definition, candidates, role, uses, via, file } = row;
  const dispatch = via ? ` via ${via}` : "";
  if (!isOutward(relation)) {
    const isTelling =
      relation === "references" ? role !== "call" && role !== "import" : role === "override" && relation === "impact";
    return { before: name ?? "", after: (uses ? `→ ${uses}` : "") + dispatch + (isTelling ? ` (${role})` : "") };
  }
  const place = definition
    ? `${definition.file === file ? "" : definition.file}:${definition.line}`
    : candidates
      ? `one of ${candidates}`
      : kind;
  return {
    before: enclosing === subject.name ? "" : (enclosing ?? ""),
    after: `→ ${name}${kind === "file" ? "" : ` (${place})`}${dispatch}`,
  };
}

/** Rows of one line share it. */
function lineOf(rows: readonly Row[], subject: SubjectSummary, relation: RelationName): string {
  const labels = rows.map((row) => labelOf(row, subject, relation));
  const distinct = (texts: string[]) => [...new Set(texts.map((text) => text.trim()).filter(Boolean))];
  const after = distinct(labels.map(({ after }) => after)).map((text, index) =>
    index > 0 ? text.replace("→ ", "") : text,
  );
  const mark = rows[0]!.confidence === "possible" ? "?" : "";
  const words = [
    mark,
    distinct(labels.map(({ before }) => before)).join(", "),
    relation === "dependencies" ? firstFew(after) : after.join(", "),
  ];
  return ` ${[...words, formatLine(rows[0]!)].filter(Boolean).join(" ")}`;
}

export function textLayout(answer: RefsAnswer, view: View<Arguments>): Layout {
  const { results, total, subjects } = answer;
  const { relation = "references", offset = 0 } = view.args;
  const order = showingOrder(results, view.args);
  // A failure, or a subject without rows, is an item of its own on the first page.
  const bare =
    offset > 0 ? [] : subjects.filter((each) => each.total === 0).sort((a, b) => Number(!a.error) - Number(!b.error));
  const firstIndexes = new Map<SubjectSummary, number>();
  subjects.reduce((first, subject) => (firstIndexes.set(subject, first), first + subject.total), -offset);
  const mostTestFiles = testFilesShown(view.args, subjects.length);
  const shownOf = (count: number) => order.slice(0, Math.max(0, count - bare.length)).sort((a, b) => a - b);

  const rowLines = (subject: SubjectSummary, indexes: readonly number[], marksGaps: boolean) => {
    const lines: string[] = [];
    const gap = (from: number, to: number) =>
      marksGaps && from < to && lines.push(`… ${to - from} more at ${view.spell("offset", offset + from)}`);
    let next = Math.max(0, firstIndexes.get(subject)!);
    let [heading, file] = ["", ""];
    for (let at = 0; at < indexes.length;) {
      const row = results[indexes[at]!]!;
      gap(next, indexes[at]!);
      if (headingOf(row, relation) !== heading) {
        [heading, file] = [headingOf(row, relation), ""];
        lines.push(`${heading}:`);
      }
      if (row.file !== file) lines.push((file = row.file));
      const same: Row[] = [];
      const isSame = (other: Row) =>
        other.file === file &&
        other.line === row.line &&
        other.depth === row.depth &&
        other.confidence === row.confidence;
      while (at < indexes.length && isSame(results[indexes[at]!]!)) same.push(results[indexes[at++]!]!);
      lines.push(lineOf(same, subject, relation));
      next = indexes[at - 1]! + 1;
    }
    gap(next, firstIndexes.get(subject)! + subject.total);
    return lines;
  };

  const position = (count: number) => {
    const shown = shownOf(count);
    const hidden =
      subjects.length -
      new Set([...bare.slice(0, count).map(({ id }) => id), ...shown.map((at) => results[at]!.subject)]).size;
    const gapAt = shown.findIndex((index, rank) => index !== rank);
    const others =
      hidden > 0 && offset === 0 && subjects.length > 1 ? ` Not shown: ${hidden} of ${subjects.length} subjects.` : "";
    if (gapAt < 0) return listLayout(answer, view, () => "").describeCut(shown.length) + others;
    return `Showing ${shown.length} of ${total}; continue with ${view.spell("offset", gapAt)}.${others}`;
  };

  const size = bare.length + order.length;
  return {
    size,
    describeCut: position,
    text(count, remarks) {
      const shown = shownOf(count);
      const marksGaps = shown.some((index, rank) => index !== rank);
      const shownBare = new Set(bare.slice(0, count));
      const sections = subjects.flatMap((subject) => {
        const indexes = shown.filter((index) => results[index]!.subject === subject.id);
        if (indexes.length === 0 && !shownBare.has(subject)) return [];
        if (subject.error) return subject.error;
        const head = [
          `${titleOf(subject)}: ${countsOf(subject, relation)}`,
          ...testFilesLine(subject, mostTestFiles, view),
        ];
        return [...head, ...rowLines(subject, indexes, marksGaps), ...subject.remarks].join("\n");
      });
      return withRemarks(
        sections.join("\n\n"),
        count === size && shown.length < total ? [...remarks, position(count)] : remarks,
      );
    },
  };
}

/** The answer itself, cut between rows. */
export function jsonLayout(answer: RefsAnswer, view: View<Arguments>): Layout {
  const { results, total, subjects } = answer;
  const rows = listLayout(answer, view, () => "");
  const size = subjects.length + results.length;
  const rowsIn = (count: number) => Math.max(0, count - subjects.length);
  const most = testFilesShown(view.args, subjects.length);
  const shortened = ({ testFiles, ...subject }: SubjectSummary) =>
    testFiles ? { ...subject, testFiles: testFiles.slice(0, most), totalTestFiles: testFiles.length } : subject;
  return {
    size,
    fileExtension: "json",
    describeCut: (count) => rows.describeCut(rowsIn(count)),
    text: (count, notes) =>
      JSON.stringify({
        results: results.slice(0, rowsIn(count)),
        total,
        subjects: count === size ? subjects : subjects.slice(0, count).map(shortened),
        notes,
      }),
  };
}
