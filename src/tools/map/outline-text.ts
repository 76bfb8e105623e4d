// A file's outline as flat rows, and as the text that code_map and read show.
import { Codebase } from "../../analysis/codebase.ts";
import { docOf, shorten, signatureOf } from "../../analysis/describe.ts";
import { docSummary } from "../../analysis/docs.ts";
import { qualifiedName } from "../../analysis/naming.ts";
import { type OutlineEntry, outlineOf } from "../../analysis/outline.ts";
import { type Visibility, visibilityOf } from "../../analysis/visibility.ts";
import { Snapshot } from "../../index/snapshot.ts";
import type { SourceFile } from "../../native/facts/index.ts";
import type { Slab } from "../../native/slab.ts";
import { largestFitting } from "../framework/layout.ts";
import { fitsWithin } from "../framework/tokens.ts";

export interface OutlineRow {
  name: string;
  /** Only where it differs from the name. */
  qualifiedName?: string;
  kind: string;
  line: number;
  endLine: number;
  /** How many rows it stands under. */
  depth: number;
  signature: string;
  visibility?: Visibility;
  /** The doc's first sentence. */
  doc?: string;
}

const SIGNATURE_WIDTH = 200;
/** A variable's signature holds its value, of which the start says enough. */
const VARIABLE_WIDTH = 70;

/** One parsed file on its own, which needs no index. `path` is relative to `root`. */
export function fileAlone(
  root: string,
  path: string,
  slab: Slab,
): { codebase: Codebase; file: SourceFile } | undefined {
  const codebase = new Codebase(Snapshot.of(root, [path], new Map([[path, slab]])));
  const file = codebase.snapshot.source(path);
  return file && { codebase, file };
}

/** In source order, members after their type. A row that `keeps` refuses is left out, but its members are still asked. */
export function outlineRows(
  codebase: Codebase,
  file: SourceFile,
  keeps: (entry: OutlineEntry, outer: readonly OutlineEntry[]) => boolean = () => true,
): OutlineRow[] {
  const rows: OutlineRow[] = [];
  const add = (entries: readonly OutlineEntry[], outer: readonly OutlineEntry[], depth: number) => {
    for (const entry of entries) {
      const isKept = keeps(entry, outer);
      if (isKept) rows.push(rowOf(codebase, entry, depth));
      if (entry.members.length > 0) add(entry.members, [...outer, entry], depth + Number(isKept));
    }
  };
  add(outlineOf(codebase, file), [], 0);
  return rows;
}

function rowOf(codebase: Codebase, { definition, kind }: OutlineEntry, depth: number): OutlineRow {
  const { name, line, endLine } = definition;
  const qualified = qualifiedName(codebase, definition);
  const visibility = visibilityOf(definition);
  const doc = definition.hasDoc && docSummary(docOf(definition));
  return {
    name,
    ...(qualified !== name && { qualifiedName: qualified }),
    kind,
    line,
    endLine,
    depth,
    signature: shorten(signatureOf(definition), definition.isVariable ? VARIABLE_WIDTH : SIGNATURE_WIDTH),
    ...(visibility && { visibility }),
    ...(doc && { doc }),
  };
}

/** A signature, led by the name if it does not spell that. `name` may be qualified. */
export const namedSignature = (name: string, signature: string): string =>
  name.split(".").every((part) => signature.includes(part)) ? signature : `${name}: ${signature}`;

/** `12-20 def ring(self)`, indented by its depth. */
export function formatOutlineRow({ name, qualifiedName, line, endLine, depth, signature }: OutlineRow): string {
  const lines = endLine > line ? `${line}-${endLine}` : line;
  return `${" ".repeat(depth)}${lines} ${namedSignature(depth === 0 ? (qualifiedName ?? name) : name, signature)}`;
}

const isValue = ({ kind }: OutlineRow) => /^(?:variable|constant|field|variant)$/.test(kind);

/** Within `maxTokens`. To fit, it gives up fields, then signatures, then members, then its end, and says so. */
export function outlineText(rows: readonly OutlineRow[], maxTokens = Infinity): string {
  const write = (some: readonly OutlineRow[]) => {
    const rest = some.length < rows.length ? [`(${rows.length - some.length} more symbols not shown)`] : [];
    return [...some.map(formatOutlineRow), ...rest].join("\n");
  };
  const units = rows.filter((row) => row.depth === 0 || !isValue(row));
  const names = units.map((row) => ({
    ...row,
    signature: row.depth === 0 ? (row.qualifiedName ?? row.name) : row.name,
  }));
  const deepest = names.reduce((most, { depth }) => Math.max(most, depth), 0);
  for (const some of [rows, units]) if (fitsWithin(write(some), maxTokens)) return write(some);
  const upTo = (depth: number) => names.filter((row) => row.depth <= depth);
  const kept = upTo(largestFitting(deepest, (depth) => fitsWithin(write(upTo(depth)), maxTokens)));
  return write(
    kept.slice(
      0,
      largestFitting(kept.length, (count) => fitsWithin(write(kept.slice(0, count)), maxTokens)),
    ),
  );
}
