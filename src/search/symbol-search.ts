// Symbols by a name that need not be spelled right.
import { distance } from "fastest-levenshtein";
import type { WrittenSymbol } from "../analysis/symbols.ts";
import { SYMBOL_KINDS } from "../native/vocabulary.ts";
import { inDegreeOf } from "./centrality.ts";
import { type Collection, type Part, type Shelf, comparePaths, isAdmitted, pathOn } from "./collection.ts";
import { roleOf } from "./file-roles.ts";
import { Trait } from "./store/shard.ts";
import { foldName, wordsOf } from "./terms.ts";

/** The closest first. `spelling` differs only in case and separators; `words` has the beginnings of the name's words. */
export const MATCHES = ["exact", "spelling", "prefix", "words", "substring", "misspelt"] as const;
export type Match = (typeof MATCHES)[number];

export interface SymbolHit<Owner extends Part> {
  shelf: Shelf<Owner>;
  symbol: number;
  match: Match;
}

const MIN_SUBSTRING_LENGTH = 3;

/** One slip in a short name, two in a long one. Two neighbours in the wrong order are one slip. */
function slipsBetween(wanted: string, name: string): number | undefined {
  const allowed = wanted.length < 4 ? 0 : wanted.length < 8 ? 1 : 2;
  if (allowed === 0 || Math.abs(wanted.length - name.length) > allowed) return undefined;
  let slips = distance(wanted, name);
  if (slips === allowed + 1) {
    const at = wanted.split("").findIndex((letter, index) => letter !== name[index]);
    if (wanted[at] === name[at + 1] && wanted[at + 1] === name[at]) slips--;
  }
  return slips <= allowed ? slips : undefined;
}

function matcherFor(wanted: string): (name: string, folded: string) => Match | undefined {
  const key = foldName(wanted);
  // `HTTPServer` has two words, but in `gUBI` each capital begins one.
  const readings = [wordsOf(wanted), wordsOf(wanted.replace(/\p{Lu}/gu, " $&"))].filter(({ length }) => length > 1);
  const hasWords = (name: string, folded: string, words: string[]) => {
    if (!words.every((word) => folded.includes(word))) return false;
    const own = wordsOf(name);
    let next = 0;
    return words.every((word) => (next = own.findIndex((each, at) => at >= next && each.startsWith(word)) + 1) > 0);
  };
  return (name, folded) => {
    if (folded.startsWith(key)) return folded.length > key.length ? "prefix" : name === wanted ? "exact" : "spelling";
    for (const words of readings) if (hasWords(name, folded, words)) return "words";
    if (folded.includes(key)) {
      if (wordsOf(name).some((word) => word.startsWith(key))) return "words";
      if (key.length >= MIN_SUBSTRING_LENGTH) return "substring";
    }
    return slipsBetween(key, folded) === undefined ? undefined : "misspelt";
  };
}

/** Each written owner begins one of the real ones, or a step of the path, as a module's name does; or nearly is one. */
function hasOwners(owners: readonly string[], { columns }: Shelf, symbol: number): boolean {
  const steps = `${columns.paths[columns.symbolFiles[symbol]!]}.${columns.owners[symbol]}`.split(/[./]/).map(foldName);
  return owners.every((owner) => steps.some((step) => step.startsWith(owner) || slipsBetween(owner, step)));
}

/** Lower is better: product before tests, then types and functions before variables, bodies, and the top level. */
function standingOf(shelf: Shelf, symbol: number): number {
  const { columns, part } = shelf;
  const traits = columns.symbolTraits[symbol]!;
  const role = traits & Trait.test ? "test" : roleOf(part, columns.paths[columns.symbolFiles[symbol]!]!);
  const order = [
    role === "test",
    role !== "product",
    traits & Trait.variable,
    traits & Trait.declaration,
    traits & Trait.member,
  ];
  return order.reduce((standing: number, isWorse) => standing * 2 + (isWorse ? 1 : 0), 0);
}

/** Every symbol that fits, the likeliest first. Misspellings count only where no name is spelled so or begins so. */
export function searchSymbols<Owner extends Part>(
  collection: Collection<Owner>,
  { names }: WrittenSymbol,
  kinds?: ReadonlySet<string>,
): SymbolHit<Owner>[] {
  const wanted = names.at(-1);
  if (!wanted) return [];
  const matchOf = matcherFor(wanted);
  const key = foldName(wanted);
  const owners = names.slice(0, -1).map(foldName);
  let hits = [];
  for (const shelf of collection.shelves) {
    const { columns } = shelf;
    for (let symbol = 0; symbol < columns.names.length; symbol++) {
      const folded = columns.foldedNames[symbol]!;
      const match = matchOf(columns.names[symbol]!, folded);
      if (!match || kinds?.has(SYMBOL_KINDS[columns.kinds[symbol]!]!) === false) continue;
      const file = columns.symbolFiles[symbol]!;
      if (!isAdmitted(shelf, file) || (owners.length > 0 && !hasOwners(owners, shelf, symbol))) continue;
      const difference = match === "misspelt" ? slipsBetween(key, folded)! : folded.length;
      const [standing, inDegree] = [standingOf(shelf, symbol), inDegreeOf(shelf, symbol)];
      const closeness = MATCHES.indexOf(match) + (match === "misspelt" ? difference : 0);
      hits.push({ shelf, symbol, match, closeness, standing, difference, inDegree, path: pathOn(shelf, file) });
    }
  }
  if (hits.some(({ match }) => MATCHES.indexOf(match) <= MATCHES.indexOf("prefix")))
    hits = hits.filter(({ match }) => match !== "misspelt");
  return hits.sort(
    (a, b) =>
      a.closeness - b.closeness ||
      a.standing - b.standing ||
      a.difference - b.difference ||
      b.inDegree - a.inDegree ||
      comparePaths(a.path, b.path) ||
      a.symbol - b.symbol,
  );
}
