// Ranks in two steps: all files by what is cheap to know, then the best of them by names and by the graph as well.
import { Provider } from "../centrality.ts";
import { type Collection, type Part, type Shelf, comparePaths, isAdmitted, pathOn } from "../collection.ts";
import { type Role, roleOf, rolesAskedFor } from "../file-roles.ts";
import { Trait } from "../store/shard.ts";
import { Evidence } from "./evidence.ts";

const ROLE_FACTORS: Record<Role, number> = { product: 1, secondary: 0.7, prose: 0.7, example: 0.6, test: 0.5 };
/** A score grows by this share of itself, times the logarithm of its file's in-degree. */
const CENTRALITY_WEIGHT = 0.02;
/** What the leading files depend on is often part of the answer, as a base class is. */
const DEPENDENCY_WEIGHT = 0.35;
const LEADING_FILES = 3;
const CANDIDATE_FILES = 50;
const HITS_PER_FILE = 3;
/** For each better hit in the same file. */
const REPEAT_FACTOR = 0.45;

export interface ConceptHit<Owner extends Part = Part> {
  shelf: Shelf<Owner>;
  chunk: number;
  path: string;
  score: number;
}

interface Candidate<Owner extends Part = Part> {
  shelf: Shelf<Owner>;
  file: number;
  path: string;
  score: number;
}

type Factors = typeof ROLE_FACTORS;

const byScore = (a: { score: number; path: string }, b: { score: number; path: string }) =>
  b.score - a.score || comparePaths(a.path, b.path);

const roleOfFile = ({ shelf, file }: Candidate) => roleOf(shelf.part, shelf.columns.paths[file]!);

function candidatesIn<Owner extends Part>({ shelves }: Collection<Owner>, evidence: Evidence, factors: Factors) {
  const found: Candidate<Owner>[] = [];
  for (const shelf of shelves) {
    const { firstChunks, paths } = shelf.columns;
    for (let file = 0; file < paths.length; file++) {
      let best = 0;
      for (let chunk = firstChunks[file]!; chunk < firstChunks[file + 1]!; chunk++)
        best = Math.max(best, evidence.ofChunk(shelf.chunkBase + chunk));
      const score = best + evidence.ofFile(shelf.fileBase + file);
      if (score > 0 && isAdmitted(shelf, file)) found.push({ shelf, file, score, path: pathOn(shelf, file) });
    }
  }
  const kept: Candidate<Owner>[] = [];
  for (const each of found.sort(byScore)) {
    // A role only lowers a score, so the rest cannot catch up.
    if (kept.length === CANDIDATE_FILES && each.score < kept.at(-1)!.score) break;
    kept.push({ ...each, score: each.score * factors[roleOfFile(each)] });
    kept.sort(byScore).splice(CANDIDATE_FILES);
  }
  return kept;
}

/** The share of the other leading files, by score, that depend on a file. */
function dependenceOn(provider: Provider, path: string, leaders: readonly Candidate[]): number {
  let [dependent, all] = [0, 0];
  for (const { shelf, file, score, path: own } of leaders) {
    const { uses, firstUses } = shelf.columns;
    all += score;
    if (own !== path) dependent += score * provider.serves(uses.subarray(firstUses[file], firstUses[file + 1]));
  }
  return dependent / all;
}

function hitsIn<Owner extends Part>(
  candidate: Candidate<Owner>,
  leaders: readonly Candidate[],
  evidence: Evidence,
  factors: Factors,
): ConceptHit<Owner>[] {
  const { shelf, file, path } = candidate;
  const { chunkBase, fileBase, columns } = shelf;
  const [first, end] = [columns.firstChunks[file]!, columns.firstChunks[file + 1]!];
  const provider = new Provider(shelf, file);
  const ofFile =
    evidence.ofFile(fileBase + file) +
    evidence.ofCandidate(path, chunkBase + first, chunkBase + end) +
    DEPENDENCY_WEIGHT * dependenceOn(provider, path, leaders);
  const centrality = 1 + CENTRALITY_WEIGHT * Math.log1p(provider.inDegree);
  const role = roleOfFile(candidate);

  const chunks = [];
  for (let chunk = first; chunk < end; chunk++) if (evidence.ofChunk(chunkBase + chunk) > 0) chunks.push(chunk);
  // A file that only its path speaks for is shown by its start.
  const hits = (chunks.length > 0 ? chunks : [first]).map((chunk) => {
    const symbol = columns.chunkSymbols[chunk]!;
    const sum = ofFile + evidence.ofChunk(chunkBase + chunk) + (symbol < 0 ? 0 : evidence.ofSymbol(shelf, symbol));
    const factor = factors[columns.chunkTraits[chunk]! & Trait.test ? "test" : role];
    return { shelf, chunk, path, symbol, score: sum * centrality * factor };
  });
  const seen = new Set<number>();
  return hits
    .sort(byScore)
    .filter(({ symbol }) => symbol < 0 || seen.size < seen.add(symbol).size)
    .slice(0, HITS_PER_FILE)
    .map((hit, rank) => ({ ...hit, score: hit.score * REPEAT_FACTOR ** rank }));
}

/**
 * The best chunks first, and the terms that counted, with their worth.
 * `similarities` has the cosine of each chunk of the collection, or NaN if it has no vector.
 */
export function rankConcepts<Owner extends Part>(
  collection: Collection<Owner>,
  query: string,
  similarities?: Float32Array,
) {
  const evidence = new Evidence(collection, query, similarities);
  const factors = { ...ROLE_FACTORS, ...Object.fromEntries(rolesAskedFor(query).map((role) => [role, 1])) };
  const candidates = candidatesIn(collection, evidence, factors);
  const leaders = candidates.slice(0, LEADING_FILES);
  const hits = candidates.flatMap((each) => hitsIn(each, leaders, evidence, factors)).sort(byScore);
  return { hits, matched: evidence.words.matched };
}
