// Hits as the rows of an answer, and those as text. Only the rows of one page are ever made.
import * as Type from "typebox";
import { shorten, signatureOf } from "../../analysis/describe.ts";
import { kindOf, qualifiedName } from "../../analysis/naming.ts";
import type { AnchoredFile } from "../../edit/anchors.ts";
import type { Definition } from "../../native/facts/index.ts";
import type { Shelf } from "../../search/collection.ts";
import type { ConceptHit } from "../../search/concepts/ranking.ts";
import { MATCHES, type Match } from "../../search/symbol-search.ts";
import type { TeamRow } from "../../search/team/merge.ts";
import { termsOf } from "../../search/terms.ts";
import { stringEnum } from "../framework/parameters.ts";
import { formatLine } from "../framework/source-lines.ts";
import type { Region } from "./territory.ts";

const SNIPPET_LINES = 3;
const TEAM_SNIPPET_LINES = 5;
const MAX_SIGNATURE_LENGTH = 200;

export const rowSchema = Type.Object({
  query: Type.Optional(Type.String({ description: "if there are several" })),
  file: Type.String(),
  line: Type.Optional(Type.Integer()),
  endLine: Type.Optional(Type.Integer()),
  name: Type.Optional(Type.String()),
  kind: Type.Optional(Type.String()),
  signature: Type.Optional(Type.String()),
  match: Type.Optional(stringEnum(MATCHES)),
  score: Type.Optional(Type.Number()),
  text: Type.Optional(Type.String({ description: "source lines, each as ANCHOR|text" })),
  source: Type.Optional(stringEnum(["team"])),
});
export type Row = Type.Static<typeof rowSchema>;

export function definitionOn({ part, columns }: Shelf<Region>, symbol: number): Definition | undefined {
  const file = part.inquiry.codebase.snapshot.source(columns.paths[columns.symbolFiles[symbol]!]!);
  const id = columns.definitions[symbol]!;
  const definition = file && id < file.definitionSlots ? file.definition(id) : undefined;
  return definition?.name === columns.names[symbol] ? definition : undefined;
}

const naming = ({ inquiry: { codebase } }: Region, definition: Definition) => ({
  name: qualifiedName(codebase, definition),
  kind: kindOf(codebase, definition),
});

export function symbolRow(region: Region, definition: Definition, match: Match): Row {
  const { file, line, endLine } = definition;
  const signature = shorten(signatureOf(definition), MAX_SIGNATURE_LENGTH);
  const text = formatLine(region.inquiry.lines.site(file.path, line, definition.nameStart));
  return { file: region.display(file.path), line, endLine, ...naming(region, definition), signature, match, text };
}

/** The line that names the symbol, then those that add most of the query to what is shown. */
function linesToShow(
  texts: ReadonlyMap<number, string>,
  heading: number | undefined,
  matched: ReadonlyMap<string, number>,
) {
  const termsAt = new Map(
    [...texts].map(([line, text]) => [line, new Set(termsOf(text).filter((term) => matched.has(term)))]),
  );
  const shown = new Set<number>();
  const covered = new Set<string>();
  const gainOf = (line: number) =>
    [...termsAt.get(line)!].reduce((sum, term) => sum + (covered.has(term) ? 0 : matched.get(term)!), 0);
  for (let next = heading; shown.size < SNIPPET_LINES; next = undefined) {
    next ??= [...texts.keys()].sort((a, b) => gainOf(b) - gainOf(a)).find((line) => gainOf(line) > 0);
    if (next === undefined) break;
    shown.add(next);
    for (const term of termsAt.get(next) ?? []) covered.add(term);
  }
  if (shown.size === 0) shown.add([...texts].find(([, text]) => /\p{L}/u.test(text))?.[0] ?? [...texts.keys()][0]!);
  return [...shown].sort((a, b) => a - b);
}

/** Where a hit is, which takes no reading. */
export function placeOf({ shelf: { part, columns }, chunk }: ConceptHit<Region>) {
  const file = part.display(columns.paths[columns.chunkFiles[chunk]!]!);
  return { file, line: columns.startLines[chunk]!, endLine: columns.endLines[chunk]! };
}

export function conceptRow(hit: ConceptHit<Region>, matched: ReadonlyMap<string, number>): Row {
  const { shelf, chunk } = hit;
  const { part, columns } = shelf;
  const path = columns.paths[columns.chunkFiles[chunk]!]!;
  const place = placeOf(hit);
  const symbol = columns.chunkSymbols[chunk]!;
  const definition = symbol < 0 ? undefined : definitionOn(shelf, symbol);
  const { lines } = part.inquiry;
  const file = lines.fileAt(path);
  const texts = new Map<number, string>();
  for (let line = place.line; line <= place.endLine && file.hasLine(line); line++) texts.set(line, file.line(line));
  const heading = definition && texts.has(definition.line) ? definition.line : undefined;
  const shown = texts.size > 0 ? linesToShow(texts, heading, matched) : [];
  const text = shown.map((line) => formatLine(lines.site(path, line, file.startOf(line)))).join("\n");
  const score = Number(hit.score.toFixed(3));
  return { ...place, line: heading ?? place.line, ...(definition && naming(part, definition)), score, text };
}

/** The backend's copy of a file gets no anchors: there is nothing here to edit. */
export function teamRow(row: TeamRow, anchored: (file: string) => AnchoredFile | undefined): Row {
  const { file, line, endLine, name, source, isLocal } = row;
  const local = isLocal ? anchored(file) : undefined;
  const lines = row.text.split(/\r?\n/, TEAM_SNIPPET_LINES).map((text, at) => {
    const number = line === undefined ? "" : (local?.anchor(line + at) ?? line + at);
    return `${number}|${shorten(text, MAX_SIGNATURE_LENGTH)}`;
  });
  return { file, line, endLine, name: name || undefined, source, text: lines.join("\n") };
}

function rowText({ file, line, endLine, kind, name, match, signature, text = "" }: Row): string {
  const lines = line === undefined ? "" : `:${line}${endLine && endLine > line ? `-${endLine}` : ""}`;
  const heading = [file + lines, kind, name, match === "misspelt" && "(similar name)"].filter(Boolean).join(" ");
  // A signature that is more than its name's line is shown whole, and so without that line's anchor.
  const isWrapped = signature !== undefined && !text.replace(/\s+/g, " ").includes(signature);
  return `${heading}\n${isWrapped ? `  ${signature}` : text}`.trimEnd();
}

export const rowsText = (rows: readonly Row[]): string =>
  rows.map((row, at) => (row.query === rows[at - 1]?.query ? "" : `# ${row.query}\n`) + rowText(row)).join("\n");
