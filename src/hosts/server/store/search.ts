// A search ranks one organisation's chunks by words and by meaning, and fuses the two by reciprocal rank.
import { sql } from "kysely";
import { isTestPath } from "../../../analysis/test-code.ts";
import type { Result, SearchRequest } from "../../../search/team/contract.ts";
import { isNamed, withoutBranch } from "../../../search/team/conventions.ts";
import type { Model } from "../model.ts";
import { type Database, rowsOf, transact } from "./database.ts";
import { type Scope, rankByWords } from "./full-text.ts";
import { partitionOf } from "./organisations.ts";
import { indexedEmbedding } from "./vectors.ts";

const RANK_OFFSET = 20;
/** Nearest neighbours always exist; past this cosine distance they have nothing to do with the query. */
const MAX_DISTANCE = 0.75;
const TEST_CODE_WEIGHT = 0.6;
const SNIPPET_LINES = 15;
const SNIPPET_CHARACTERS = 2000;

async function scopeOf(db: Database, organisationId: number, { repo, lang }: SearchRequest) {
  const conditions = [lang ? sql`lang = ${lang.toLowerCase()}` : sql`true`];
  let branches: string[] | undefined;
  if (repo) {
    const query = sql<{ id: string; name: string }>`
      select r.id, b.name from canopy.repositories r join canopy.branches b on b.repository_id = r.id
      where r.organisation_id = ${organisationId}`;
    const branchOf = (name: string) => name.slice(withoutBranch(name).length);
    const ofRepository = (await rowsOf(db, query)).filter(({ name }) => isNamed(name, repo));
    const ofBranch = ofRepository.filter(({ name }) => branchOf(name) === branchOf(repo));
    const exact = ofBranch.filter(({ name }) => name === repo);
    // A repository whose default branch nobody has uploaded is searched in the branches that it has.
    const named = exact.length > 0 ? exact : ofBranch.length > 0 || branchOf(repo) ? ofBranch : ofRepository;
    const ids = named.map(({ id }) => id);
    branches = named.map(({ name }) => name);
    conditions.push(sql`repository_id = any(${ids}::bigint[])`);
    conditions.push(sql`file_id not in (
      select id from canopy.files where repository_id = any(${ids}::bigint[]) and not branches && ${branches}::text[]
    )`);
  }
  return { organisationId, condition: sql.join(conditions, sql` and `), branches };
}

async function rankByMeaning(db: Database, scope: Scope, model: Model, query: string, count: number) {
  const vector = await model.embedQuery(query);
  return transact(db, async (transaction) => {
    // Without an iterative scan, the index stops at its first candidates, even if the filter rejects them all.
    const prepare = sql`
      select set_config('hnsw.iterative_scan', 'relaxed_order', true), set_config('hnsw.ef_search', ${count}, true)
      from canopy.settings where name = 'model' and value = ${model.id}`;
    if ((await rowsOf(transaction, prepare)).length === 0) return [];
    const nearest = sql<{ id: string }>`
      with nearest as materialized (
        select id, ${indexedEmbedding(model)} <=> ${vector}::halfvec as distance
        from ${sql.raw(partitionOf(scope.organisationId))} where ${scope.condition} order by distance limit ${count}
      )
      select id from nearest where distance < ${MAX_DISTANCE} order by distance + 0, id`;
    return rowsOf(transaction, nearest);
  });
}

type Row = Omit<Result, "repo" | "score"> & { id: string; branches: string[] };

export async function search(db: Database, organisationId: number, request: SearchRequest, model?: Model) {
  const { query, limit = 10 } = request;
  const count = Math.max(60, 3 * limit);
  const scope = await scopeOf(db, organisationId, request);
  const [byWords, byMeaning] = await Promise.all([
    rankByWords(db, scope, query, count),
    model ? rankByMeaning(db, scope, model, query, count) : [],
  ]);
  const rankings = [byWords, byMeaning, byWords.filter(({ defines }) => defines)];
  const scores = new Map<string, number>();
  for (const ranking of rankings) {
    ranking.forEach(({ id }, rank) => scores.set(id, (scores.get(id) ?? 0) + RANK_OFFSET / (RANK_OFFSET + rank)));
  }

  const details = sql<Row>`
    select c.id, f.branches, f.path, c.symbol, c.lang, c.line_start as "lineStart", c.line_end as "lineEnd",
      left(c.content, ${SNIPPET_CHARACTERS}) as snippet
    from canopy.chunks c join canopy.files f on f.id = c.file_id
    where c.organisation_id = ${organisationId} and c.id = any(${[...scores.keys()]}::bigint[]) order by c.id`;
  const results = (await rowsOf(db, details)).map(({ id, branches, ...row }) => ({
    ...row,
    // The default branch has the shortest name, which sorts first.
    repo: branches.filter((name) => scope.branches?.includes(name) ?? true).sort()[0] ?? branches[0]!,
    snippet: row.snippet.split("\n", SNIPPET_LINES).join("\n"),
    score: (scores.get(id)! / rankings.length) * (isTestPath(row.path) ? TEST_CODE_WEIGHT : 1),
    lineStart: row.lineStart ?? undefined,
    lineEnd: row.lineEnd ?? undefined,
  }));
  return onePerSymbol(results.sort((a, b) => b.score - a.score)).slice(0, limit);
}

/** Of a symbol's versions on several branches, the default branch's stands in the place of the best. */
function onePerSymbol(results: Result[]): Result[] {
  const chosen = new Map<string, Result>();
  for (const result of results) {
    const key = JSON.stringify([withoutBranch(result.repo), result.path, result.symbol]);
    const best = chosen.get(key);
    if (!best || result.repo === withoutBranch(result.repo))
      chosen.set(key, { ...result, score: (best ?? result).score });
  }
  return [...chosen.values()];
}
