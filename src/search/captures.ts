// A file's captures as rows.
import { docOf } from "../analysis/describe.ts";
import { SourceFile } from "../native/facts/index.ts";
import type { Capture, Slab } from "../native/slab.ts";

/** Columns count UTF-16 units from 1, and `endColumn` is the one after the last. */
export interface CaptureRow {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** For a query, the capture's name; for a group, the item's. */
  name?: string;
  /** For a query, the node's type; for a group, what the item is. */
  kind: string;
  text: string;
  /** Set if `text` is only the start. */
  textCut?: true;
  /** Shared by the rows of one match of a query in one file. */
  match?: number;
  doc?: string;
}

/** What the addon keeps of a capture's text. */
export const MAX_TEXT_BYTES = 4096;

function rowOf(file: string, capture: Capture, name: string | undefined, kind: string): CaptureRow {
  const { line, column, endLine, endColumn, start, end } = capture;
  const text = capture.text.replaceAll("\r\n", "\n");
  const row: CaptureRow = { file, line, column, endLine, endColumn, ...(name && { name }), kind, text };
  if (end - start > MAX_TEXT_BYTES) return { ...row, textCut: true };
  if (!/[\r\n]$/.test(text)) return row;
  // Some grammars count the line break, or half of a CRLF, as part of a comment or directive.
  const lines = text.replace(/(?<![\r\n])[\r\n]+$/, "").split("\n");
  const lastStart = lines.length > 1 ? 1 : column;
  return {
    ...row,
    text: lines.join("\n"),
    endLine: line + lines.length - 1,
    endColumn: lastStart + lines.at(-1)!.length,
  };
}

const inSourceOrder = (a: Capture, b: Capture) => a.start - b.start || b.end - a.end;

/** One row for each capture. */
export function queryRows(file: string, slab: Slab): CaptureRow[] {
  return slab
    .captures()
    .sort(inSourceOrder)
    .map((capture) => ({ ...rowOf(file, capture, capture.name, capture.nodeType), match: capture.match }));
}

/** One row for each item of a group, with its doc if the slab has facts. */
export function groupRows(file: string, slab: Slab, query = 0): CaptureRow[] {
  const matches = new Map<number, { item?: Capture; name?: Capture }>();
  for (const capture of slab.captures()) {
    if (capture.query !== query) continue;
    const match = matches.get(capture.match) ?? {};
    if (capture.name === "name") match.name ??= capture;
    else if (!match.item || inSourceOrder(capture, match.item) < 0) match.item = capture;
    matches.set(capture.match, match);
  }
  if (matches.size === 0) return [];

  const documented = new SourceFile(file, slab).definitions.filter(({ rawDoc }) => rawDoc);
  const definitionAt = new Map(documented.map((definition) => [definition.nameStart, definition]));
  const items = [...matches.values()].map(({ item, name }) => ({ item: (item ?? name)!, name }));
  // Two patterns of a group may find the same item.
  const distinct = new Map(items.map((each) => [`${each.item.start} ${each.item.end} ${each.name?.start}`, each]));
  return [...distinct.values()]
    .sort((a, b) => inSourceOrder(a.item, b.item) || (a.name?.start ?? 0) - (b.name?.start ?? 0))
    .map(({ item, name }) => {
      const definition = name && definitionAt.get(name.start);
      const doc = definition && docOf(definition);
      return { ...rowOf(file, item, name?.text, item.name), ...(doc && { doc }) };
    });
}
