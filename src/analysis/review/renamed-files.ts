// Which added files are deleted ones under a new name. Git cannot tell, where the new one is untracked.
import { posix } from "node:path";
import { takePairs } from "../changes.ts";

interface Candidate {
  path: string;
  /** Undefined if it was not read. */
  text: string | undefined;
}

/** The share of their lines that two files must have in common, as in git. */
const MIN_SIMILARITY = 0.5;
/** A line in more files than this tells nothing, and pairing them all would take quadratic time. */
const MAX_FILES_PER_LINE = 20;

const linesOf = ({ text = "" }: Candidate) =>
  new Set(text.includes("\0") ? [] : text.split("\n").flatMap((line) => (/\w/.test(line) ? line.trim() : [])));

/** The old path of each renamed file, by its new path. */
export function findRenames(deleted: readonly Candidate[], added: readonly Candidate[]): Map<string, string> {
  const [olds, news] = [new Set(deleted), new Set(added)];
  const pairs = [
    ...takePairs(olds, news, ({ path, text }) => (text === undefined ? text : `${posix.basename(path)}/${text}`)),
    ...takePairs(olds, news, ({ text }) => text || undefined),
  ];

  const holders = new Map<string, Candidate[]>();
  const sizes = new Map<Candidate, number>();
  for (const old of olds) {
    const lines = linesOf(old);
    sizes.set(old, lines.size);
    for (const line of lines) if (!holders.get(line)?.push(old)) holders.set(line, [old]);
  }
  const likely = [...news].flatMap((current) => {
    const lines = linesOf(current);
    const shared = new Map<Candidate, number>();
    for (const line of lines) {
      const some = holders.get(line) ?? [];
      if (some.length <= MAX_FILES_PER_LINE) for (const old of some) shared.set(old, (shared.get(old) ?? 0) + 1);
    }
    return [...shared]
      .map(([old, count]) => ({ old, current, similarity: count / Math.max(lines.size, sizes.get(old)!) }))
      .filter(({ similarity }) => similarity > MIN_SIMILARITY);
  });
  for (const { old, current } of likely.sort((a, b) => b.similarity - a.similarity)) {
    if (olds.has(old) && news.delete(current) && olds.delete(old)) pairs.push([old, current]);
  }
  return new Map(pairs.map(([old, current]) => [current.path, old.path]));
}
