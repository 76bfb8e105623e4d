// The diff of single symbols.
import { structuredPatch } from "diff";
import type { FileVersion, Written } from "../../analysis/changes.ts";
import { partsOf } from "../../analysis/identity.ts";
import { kindOf, qualifiedName } from "../../analysis/naming.ts";
import type { ChangeSet } from "../../analysis/review/changed-files.ts";
import { type SymbolChange, symbolChanges } from "../../analysis/review/symbol-changes.ts";
import { type WrittenSymbol, findSymbols, isAtPath, parseSymbol, symbolAt } from "../../analysis/symbols.ts";
import type { Definition } from "../../native/facts/index.ts";
import type { Inquiry } from "../navigation/inquiry.ts";
import type { Findings, Row } from "./answer.ts";
import { symbolRow } from "./rows.ts";

/** Finding the least edits takes quadratic time; past this many, the old lines are shown as replaced by the new. */
const MAX_EDITS = 2000;

const isIn = (inner: Definition, outer: Definition) =>
  inner.file.path === outer.file.path && outer.start <= inner.start && inner.end <= outer.end;

class SymbolDiffs {
  readonly #inquiry: Inquiry;
  readonly #changes: ChangeSet;
  readonly #symbols: SymbolChange[];
  readonly #versions: Map<unknown, FileVersion>;

  constructor(inquiry: Inquiry, changes: ChangeSet) {
    this.#inquiry = inquiry;
    this.#changes = changes;
    this.#symbols = symbolChanges(changes.files);
    const versions = changes.files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
    this.#versions = new Map(versions.map((version) => [version.file, version]));
  }

  rowsFor(target: string): Row[] {
    const inquiry = this.#inquiry;
    const { codebase } = this.#changes;
    const parsed = parseSymbol(target);
    const symbol = { ...parsed, path: parsed.path && (inquiry.pathOf(parsed.path) ?? parsed.path) };
    const current = this.#find(symbol).filter(({ file }) => inquiry.isInScope(file.path));
    const parts = current.flatMap((each) => (each.isVariable ? [each] : partsOf(codebase, each)));
    const listed = new Map(parts.map((part) => [part, this.#listedAround(part)]));
    const former = this.#symbols.filter(({ before }) => before && wasCalled(before, symbol));
    const isGone = ({ change }: SymbolChange) => change !== "changed" && change !== "unchanged";
    const found = new Set([...[...listed.values()].flatMap((each) => each ?? []), ...former.filter(isGone)]);

    const rows = [
      ...[...found].map((each) => this.#diffRow(each)),
      ...current.filter((each) => !listed.get(each)).map((each) => this.#untouchedRow(each)),
    ];
    if (rows.length === 0) return [{ type: "error", file: "", line: 0, target, text: this.#notFound(target) }];
    const differing = rows.filter(({ change }) => change !== "unchanged");
    return [...differing, ...rows.filter(({ change }) => change === "unchanged")].map((row) => ({ ...row, target }));
  }

  #find(symbol: WrittenSymbol): Definition[] {
    const { codebase } = this.#changes;
    const file = /^\d+$/.test(symbol.names.join()) && symbol.path && codebase.snapshot.source(symbol.path);
    return file ? [symbolAt(codebase, file, Number(symbol.names[0])) ?? []].flat() : findSymbols(codebase, symbol);
  }

  #notFound(target: string): string {
    const inquiry = this.#inquiry;
    const isElsewhere = inquiry.find(target).length > 0;
    return isElsewhere ? `"${target}" is on neither side of this comparison.` : inquiry.notFound(target);
  }

  /** A function inside a function is compared as a part of it. */
  #listedAround(definition: Definition): SymbolChange | undefined {
    const around = this.#symbols.filter(({ after }) => after && isIn(definition, after.definition));
    return around.find(({ after }) => after!.definition.id === definition.id) ?? around.at(-1);
  }

  #untouchedRow(definition: Definition): Row {
    const { codebase, files } = this.#changes;
    const { file, line, endLine } = definition;
    const [name, kind] = [qualifiedName(codebase, definition), kindOf(codebase, definition)];
    const place = { file: this.#inquiry.display(file.path), line, endLine, name, kind };
    const changed = files.find(({ path }) => path === file.path);
    if (!changed) return { type: "diff", ...place, change: "unchanged" };
    const why = changed.unread ?? (changed.after ? "only the definitions of an outline are" : "only code is");
    return { type: "error", ...place, text: `${place.file}:${line} ${name} was not compared: ${why}.` };
  }

  #diffRow(change: SymbolChange): Row {
    const [old, current] = [change.before, change.after].map((each) => this.#linesOf(each)) as [Lines, Lines];
    const whole = {
      oldStart: 1,
      oldLines: old.lines.length,
      newStart: 1,
      newLines: current.lines.length,
      lines: [...old.lines.map((line) => `-${line}`), ...current.lines.map((line) => `+${line}`)],
    };
    const [oldText, newText] = [old, current].map(({ lines }) => lines.map((line) => `${line}\n`).join(""));
    const patch = structuredPatch("", "", oldText!, newText!, "", "", { context: 3, maxEditLength: MAX_EDITS });
    const hunks = (patch?.hunks ?? [whole]).flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart + old.first - 1},${oldLines} +${newStart + current.first - 1},${newLines} @@`,
      ...lines,
    ]);
    const row: Row = { ...symbolRow(this.#inquiry, change), type: "diff", text: hunks.join("\n") };
    return row.change === "unchanged" && hunks.length > 0 ? { ...row, change: "changed" } : row;
  }

  /** With its doc comment and decorators. */
  #linesOf(written: Written | undefined): Lines {
    if (!written) return { first: 0, lines: [] };
    const { file, start, end, rawDoc } = written.definition;
    const { text } = this.#versions.get(file)!;
    const opening = /^[/#].*/.exec(rawDoc)?.[0];
    let from = text.lineAround(start).start;
    for (let rest = opening ? rawDoc.split("\n").length + 1 : 0, at = from; rest > 0 && at > 0; rest--) {
      const line = text.lineAround(at - 1);
      at = line.start;
      if (text.bytes.toString("utf8", at, line.end).trim() === opening!.trim()) from = at;
    }
    const lines = text.bytes.toString("utf8", from, text.lineAround(end - 1).end).split(/\r\n?|\n/);
    return { first: file.slab.lineAt(from), lines };
  }
}

interface Lines {
  first: number;
  lines: string[];
}

function wasCalled({ name, definition }: Written, { path, names, line }: WrittenSymbol): boolean {
  return (
    `.${name}`.endsWith(`.${names.join(".")}`) &&
    (!path || isAtPath(definition.file.path, path)) &&
    (line === undefined || line === definition.line)
  );
}

/** In the order asked for, and for each definition that a name fits. */
export function symbolDiffs(inquiry: Inquiry, changes: ChangeSet, targets: readonly string[]): Findings {
  const diffs = new SymbolDiffs(inquiry, changes);
  return { rows: targets.flatMap((target) => diffs.rowsFor(target)), counts: {}, about: [], notes: [] };
}
