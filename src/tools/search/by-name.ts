// Symbol mode: the likely names from the search data, as the definitions that the resolver takes for canonical.
import { principalOf } from "../../analysis/identity.ts";
import { kindOf } from "../../analysis/naming.ts";
import { isAtPath, parseSymbol } from "../../analysis/symbols.ts";
import type { Definition } from "../../native/facts/index.ts";
import { type Match, searchSymbols } from "../../search/symbol-search.ts";
import { definitionOn, symbolRow } from "./rows.ts";
import type { Region, Territory } from "./territory.ts";

export interface NamedHit {
  region: Region;
  definition: Definition;
  match: Match;
}

/** Hits are checked for being one thing, such as a prototype and its body, up to here or the end of the page. */
const MERGED_HITS = 30;

/** The first `wanted` hits at least, and how many there are, which beyond those may count a thing twice. */
export function findByName(
  { collection, regions }: Territory,
  query: string,
  wanted: number,
  kinds?: ReadonlySet<string>,
  inDocuments = false,
) {
  const written = parseSymbol(query);
  const found = searchSymbols(collection, written, kinds).filter(({ shelf: { columns, part }, symbol }) => {
    const path = columns.paths[columns.symbolFiles[symbol]!]!;
    return written.path === undefined || isAtPath(path, written.path) || isAtPath(part.display(path), written.path);
  });
  const hits = new Map<Definition, NamedHit>();
  const admits = (region: Region, { file }: Definition) => region.admits(file.path, file.language);

  // Only the resolver knows inherited members, modules' names, re-exports and lines.
  if (written.names.length > 1 || written.line !== undefined || found[0]?.match !== "exact") {
    for (const region of regions) {
      for (const definition of region.inquiry.find(query)) {
        const isOfKind = kinds?.has(kindOf(region.inquiry.codebase, definition)) ?? true;
        if (isOfKind && admits(region, definition)) hits.set(definition, { region, definition, match: "exact" });
      }
    }
  }
  if (written.line !== undefined) return { hits: [...hits.values()], total: hits.size };

  let next = 0;
  for (; next < found.length && hits.size < Math.max(wanted, MERGED_HITS); next++) {
    const { shelf, symbol, match } = found[next]!;
    const [region, own] = [shelf.part, definitionOn(shelf, symbol)];
    if (!own) continue;
    const principal = principalOf(region.inquiry.codebase, own);
    const definition = admits(region, principal) && !principal.file.isOutside ? principal : own;
    if (!hits.has(definition)) hits.set(definition, { region, definition, match });
  }
  const total = hits.size + found.length - next;
  const isInCode = [...hits.values()].some(({ match }) => match === "exact");
  if (isInCode || !inDocuments || written.path !== undefined) return { hits: [...hits.values()], total };

  // Keys, headings and tables come after all the code, and only by their exact name.
  const documented = regions.flatMap((region) =>
    region.inquiry
      .findInDocuments(query, (path) => region.admits(path, ""))
      .filter((definition) => kinds?.has(definition.kind) ?? true)
      .map((definition): NamedHit => ({ region, definition, match: "exact" })),
  );
  return { hits: [...hits.values(), ...(next < found.length ? [] : documented)], total: total + documented.length };
}

export const namedRow = ({ region, definition, match }: NamedHit) => symbolRow(region, definition, match);
