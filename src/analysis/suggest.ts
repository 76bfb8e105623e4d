import { distance } from "fastest-levenshtein";

/** How much worse than the best a further suggestion may be. */
const MARGIN = 0.25;

/** The candidates that a word may be a misspelling or a part of, likeliest first. `tolerance` is the share that may differ. */
export function nearestNames(word: string, candidates: Iterable<string>, most = 3, tolerance = 0.5): string[] {
  const wanted = word.toLowerCase();
  return [...new Set(candidates)]
    .map((name) => {
      const lower = name.toLowerCase();
      const share = distance(wanted, lower) / Math.max(wanted.length, lower.length);
      const overlaps = Math.min(wanted.length, lower.length) > 2 && (lower.includes(wanted) || wanted.includes(lower));
      return { name, cost: overlaps ? Math.min(share, 0.3 + share / 5) : share };
    })
    .filter(({ cost }) => cost <= tolerance)
    .sort((a, b) => a.cost - b.cost || (a.name < b.name ? -1 : 1))
    .filter(({ cost }, _, [best]) => cost <= best!.cost + MARGIN)
    .slice(0, most)
    .map(({ name }) => name);
}

/** A sentence to append, with its leading space, or nothing. */
export const didYouMean = (names: readonly string[]): string =>
  names.length > 0 ? ` Did you mean ${names.join(" or ")}?` : "";
