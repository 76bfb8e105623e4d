// A review as one list, the most urgent rows first, so that a budget or a page cuts what matters least.
import { shorten } from "../../analysis/describe.ts";
import { kindOf, qualifiedName } from "../../analysis/naming.ts";
import type { ChangeSet, ChangedFile } from "../../analysis/review/changed-files.ts";
import { type Dependent, consequencesOf } from "../../analysis/review/consequences.ts";
import { type SymbolChange, hasTopLevelChange, symbolChanges } from "../../analysis/review/symbol-changes.ts";
import { cached } from "../../resolve/memo.ts";
import type { SourceText } from "../../workspace/source-text.ts";
import type { Inquiry } from "../navigation/inquiry.ts";
import { firstFew } from "../structural/notes.ts";
import type { Findings, Row } from "./answer.ts";

const SITE_WIDTH = 140;

type Site = Omit<Dependent, "isOverride">;

function firstMarkerIn({ bytes }: SourceText): number | undefined {
  const text = bytes.toString("latin1");
  const marker = /^<{7}(?: |\r?$)/m.exec(text);
  if (!marker || !/^>{7}(?: |\r?$)/m.test(text.slice(marker.index))) return undefined;
  return text.slice(0, marker.index).split("\n").length;
}

function lineAt(text: SourceText, offset: number): string {
  const { start, end } = text.lineAround(offset);
  return text.bytes.toString("utf8", start, end).trim();
}

export function symbolRow(inquiry: Inquiry, { change, difference, before, after }: SymbolChange): Row {
  const { name, kind, signature, definition } = (after ?? before)!;
  const { file, line, endLine } = definition;
  const row: Row = { type: "symbol", file: inquiry.display(file.path), line, endLine, name, kind, change, signature };
  if (difference) row.difference = difference;
  if (difference === "signature") row.oldSignature = before!.signature;
  if (change === "renamed") row.oldName = before!.name;
  if (before && before.definition.file.path !== file.path) row.oldFile = inquiry.display(before.definition.file.path);
  return row;
}

class Rows {
  readonly #inquiry: Inquiry;
  readonly #changes: ChangeSet;
  readonly #files: ReadonlyMap<string, ChangedFile>;
  readonly #places = new Map<Row, { path: string; start: number }>();
  readonly #oldLines = cached(
    ({ before }: ChangedFile) =>
      new Set(
        before?.text.bytes
          .toString()
          .split(/\s*[\r\n]\s*/)
          .map((line) => line.trim()),
      ),
  );

  constructor(inquiry: Inquiry, changes: ChangeSet) {
    this.#inquiry = inquiry;
    this.#changes = changes;
    this.#files = new Map(changes.files.map((file) => [file.path, file]));
  }

  /** Unmerged files, and those that were marked as merged with the markers still in them. */
  conflicts(isWanted: (path: string) => boolean): Row[] {
    const inquiry = this.#inquiry;
    const markerOnDisk = (path: string) => {
      try {
        return firstMarkerIn(inquiry.lines.textOf(path));
      } catch {
        // One side deleted it.
        return undefined;
      }
    };
    const found = [
      ...[...this.#changes.comparison.conflicts].flatMap(([path, change]) =>
        isWanted(path) ? { path, change, line: markerOnDisk(path) ?? 1 } : [],
      ),
      ...this.#changes.files.flatMap(({ path, after }) => {
        const line = after?.file.slab.hasSyntaxErrors && firstMarkerIn(after.text);
        return line ? { path, change: "conflict markers left in", line } : [];
      }),
    ];
    return found.map(({ path, ...rest }) => ({ type: "conflict", file: inquiry.display(path), ...rest }));
  }

  changed(symbols: readonly SymbolChange[]): Row[] {
    const inquiry = this.#inquiry;
    const byFile = new Map(this.#changes.files.map((file) => [file, [] as SymbolChange[]]));
    for (const each of symbols) byFile.get(each.file)!.push(each);
    const fates = new Map(symbols.map(({ before, after, change }) => [after ?? before, change]));
    const isImplied = ({ change, difference, before, after, file }: SymbolChange) =>
      !difference &&
      change !== "renamed" &&
      (fates.get((after ?? before)!.within) === change ||
        (change === "moved" && before!.definition.file.path === file.oldPath));

    return [...byFile].flatMap(([file, inFile]) => {
      const row: Row = { type: "file", file: inquiry.display(file.path), line: 1, change: file.status };
      if (file.oldPath) row.oldFile = inquiry.display(file.oldPath);
      if (file.unread) row.remark = `not compared: ${file.unread}`;
      else if (hasTopLevelChange(file)) row.remark = "imports or top-level code";
      else if (file.after && file.status === "modified" && inFile.length === 0) row.remark = "no symbol differs";
      return [
        row,
        ...inFile.map((each) => ({ ...symbolRow(inquiry, each), ...(isImplied(each) && { implied: true }) })),
      ];
    });
  }

  site(type: Row["type"], { file, start, enclosing, target, confidence }: Site): Row {
    const { path } = file;
    const line = file.slab.lineAt(start);
    const other = this.#changes.textAfter(path);
    const shown = other
      ? { line, text: shorten(lineAt(other, start), SITE_WIDTH) }
      : this.#inquiry.lines.site(path, line, start, false);
    const row: Row = { type, file: this.#inquiry.display(path), ...shown, target, confidence };
    if (enclosing) row.name = qualifiedName(this.#changes.codebase, enclosing);
    if (!other) this.#places.set(row, { path, start });
    return row;
  }

  readonly anchor = (row: Row): void => {
    const place = this.#places.get(row);
    if (place) Object.assign(row, this.#inquiry.lines.site(place.path, row.line, place.start));
  };

  dependent(site: Dependent): Row {
    const changed = this.#files.get(site.file.path);
    const isEdited = changed?.after && !this.#oldLines(changed).has(lineAt(changed.after.text, site.start));
    const remark = [site.isOverride && "override", isEdited && "edited"].filter(Boolean).join(", ");
    return Object.assign(this.site("caller", site), remark && { remark });
  }
}

const isSure = ({ confidence }: Row) => confidence !== "possible";

export function reviewOf(inquiry: Inquiry, changes: ChangeSet, isWanted: (path: string) => boolean): Findings {
  const { codebase, files } = changes;
  const symbols = symbolChanges(files).filter(({ change }) => change !== "unchanged");
  const reach = consequencesOf(codebase, files, symbols, inquiry.isTest, inquiry.deadline);
  const build = new Rows(inquiry, changes);
  const dangling = reach.stranded.map((site) => build.site("dangling", site));
  const callers = reach.dependents.map((site) => build.dependent(site));
  const rows: Row[] = [
    ...build.conflicts(isWanted),
    ...dangling.filter(isSure),
    ...build.changed(symbols),
    ...callers.filter(isSure),
    ...reach.testFiles.map(({ path, confidence }): Row => ({
      type: "test",
      file: inquiry.display(path),
      line: 1,
      confidence,
    })),
    ...[...dangling, ...callers].filter((row) => !isSure(row)),
    ...reach.affected.map(({ symbol, file, site, depth, confidence, isTest }): Row => ({
      type: "impact",
      file: inquiry.display(file.path),
      line: symbol?.line ?? file.slab.lineAt(site.start),
      ...(symbol && { name: qualifiedName(codebase, symbol), kind: kindOf(codebase, symbol) }),
      depth,
      confidence,
      test: isTest,
    })),
  ];

  const counts: Record<string, number> = {};
  for (const row of rows) {
    const name = row.type === "symbol" ? row.change! : row.type === "impact" && row.test ? "testImpact" : row.type;
    counts[name] = (counts[name] ?? 0) + 1;
  }
  const flawed = files.flatMap(({ path, before, after }) => {
    const slab = [after, before].find((version) => version?.file.slab.hasSyntaxErrors)?.file.slab;
    return slab
      ? `${inquiry.display(path)}:${slab.errorLines[0]}${slab === after?.file.slab ? "" : " (old version)"}`
      : [];
  });
  const notes =
    flawed.length > 0 ? [`Syntax errors may hide symbols or show them as changed: ${firstFew(flawed)}`] : [];
  const about = symbols.flatMap(({ change, difference, before }) =>
    change === "removed" || change === "renamed" || difference === "signature" ? before!.definition : [],
  );
  return { rows, counts, about, notes, anchor: build.anchor };
}
