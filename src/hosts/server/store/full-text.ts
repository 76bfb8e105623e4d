// Ranking by words. PostgreSQL's own ranking knows nothing of how rare a word is, and has to read every row that
// matches. So a sample tells how common each word is; that weighs the words, and bounds the rows that are ranked.
import { type RawBuilder, sql } from "kysely";
import { definedName } from "../../../search/team/conventions.ts";
import { termsOf } from "../../../search/terms.ts";
import type { Passage } from "../model.ts";
import { type Database, rowsOf } from "./database.ts";
import { partitionOf } from "./organisations.ts";

/** The chunks that a search may return. */
export interface Scope {
  organisationId: number;
  condition: RawBuilder<unknown>;
}

interface Word {
  lexeme: string;
  /** Of all chunks, those that have it. */
  share: number;
}

const MAX_LEXEME_LENGTH = 100;
const MAX_QUERY_WORDS = 16;
const MAX_REPEATS = 4;
const MAX_POSITION = 16_383;
const SAMPLE_PAGES = 200;
const CANDIDATES = 1500;
/** By letter, from D to A: the body, unused, the path, the name. */
const FIELD_WEIGHTS = "{0.3, 0, 0.5, 1}";

const quoted = (lexeme: string) => `'${lexeme.slice(0, MAX_LEXEME_LENGTH).replace(/['\\]/g, "\\$&")}'`;

/** A whole name as one lexeme, so that its definition is found however common its parts are. */
function nameLexeme(symbol: string): string {
  const lastPart = /[\p{L}\p{N}_$]*(?=[^\p{L}\p{N}]*$)/u.exec(symbol.slice(-2 * MAX_LEXEME_LENGTH));
  return quoted(`=${lastPart?.[0].toLowerCase() ?? ""}`);
}

/** A tsvector literal, of the same split and stemmed terms that local search uses. */
export function lexemesOf(passage: Passage): string {
  const places = new Map<string, string[]>();
  let position = 0;
  const { path, content } = passage;
  const name = definedName(passage);
  for (const [field, text] of Object.entries({ A: name, B: path, D: content })) {
    for (const term of termsOf(text)) {
      const earlier = places.get(term) ?? [];
      if (earlier.length < MAX_REPEATS) places.set(term, [...earlier, Math.min(++position, MAX_POSITION) + field]);
    }
  }
  const lexemes = [...places].map(([term, at]) => `${quoted(term)}:${at.join()}`);
  return [...lexemes, ...(name && !/#(?:part|chars)/.test(passage.symbol) ? [nameLexeme(name)] : [])].join(" ");
}

/** How common each lexeme is, rarest first, and about how many chunks are in the scope. Exact for a small table. */
async function sample(db: Database, scope: Scope, lexemes: string[]) {
  const partition = partitionOf(scope.organisationId);
  const pages = sql`pg_relation_size(${partition}) / current_setting('block_size')::float8`;
  const percent = sql`least(100, ${100 * SAMPLE_PAGES} / greatest(1, ${pages}))`;
  const counts = lexemes.map((lexeme) => sql`count(*) filter (where terms @@ ${lexeme}::tsquery)`);
  const query = sql<{ seen: number; inScope: number; counts: number[] }>`
    select count(*)::integer as seen, array[${sql.join(counts)}]::integer[] as counts,
      (count(*) filter (where ${scope.condition}) + 1) * 100 / ${percent} as "inScope"
    from ${sql.raw(partition)} tablesample system (${percent}) repeatable (0)`;
  const found = (await rowsOf(db, query))[0]!;
  const words = lexemes.map((lexeme, index) => ({ lexeme, share: (found.counts[index]! + 0.5) / (found.seen + 1) }));
  return { words: words.sort((a, b) => a.share - b.share), inScope: found.inScope };
}

/** The most telling single words and pairs that are likely to match no more than CANDIDATES chunks together. */
function selectiveQuery(words: Word[], inScope: number): string {
  const pairs = words.flatMap((a, index) =>
    words.slice(index + 1).map((b) => ({ parts: [a, b], share: Math.min(a.share, 2 * a.share * b.share) })),
  );
  const chosen: Word[][] = [];
  const alone = new Set<Word>();
  let room = CANDIDATES / inScope;
  for (const word of words) {
    if (inScope > CANDIDATES && word.share > room / 2) break;
    room -= word.share;
    alone.add(word);
    chosen.push([word]);
  }
  for (const { parts, share } of pairs.sort((a, b) => a.share - b.share)) {
    if (share > room || parts.some((word) => alone.has(word))) continue;
    room -= share;
    chosen.push(parts);
  }
  return (chosen.length > 0 ? chosen : [words]).map((all) => all.map(({ lexeme }) => lexeme).join(" & ")).join(" | ");
}

/** Best first. `defines` marks a chunk whose own name is the query. */
export async function rankByWords(db: Database, scope: Scope, query: string, count: number) {
  const lexemes = [...new Set(termsOf(query))].slice(0, MAX_QUERY_WORDS).map(quoted);
  const name = /^\S+$/.test(query.trim()) ? nameLexeme(query) : undefined;
  if (lexemes.length === 0 && !name) return [];
  const { words, inScope } = await sample(db, scope, lexemes.length > 0 ? lexemes : [name!]);
  const weighted = words.map(
    ({ lexeme, share }) => sql`${-Math.log(share)} * ts_rank(${FIELD_WEIGHTS}, terms, ${lexeme}::tsquery)`,
  );
  const matching = (tsquery: string | undefined) => sql`(
    select id, terms from ${sql.raw(partitionOf(scope.organisationId))}
    where ${scope.condition} and terms @@ ${tsquery}::tsquery
    limit ${2 * CANDIDATES}
  )`;
  const ranking = sql<{ id: string; defines: boolean }>`
    select id, defines from (
      select distinct on (id) id, coalesce(terms @@ ${name}::tsquery, false) as defines,
        (${sql.join(weighted, sql` + `)}) / ln(length(terms) + 30) as score
      from (${matching(selectiveQuery(words, inScope))} union all ${matching(name)}) candidates
    ) scored order by defines desc, score desc, id limit ${count}`;
  return rowsOf(db, ranking);
}
