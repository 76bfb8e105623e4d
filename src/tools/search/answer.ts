// One query's share of an answer.
import { SYMBOL_KINDS } from "../../native/vocabulary.ts";
import { rankConcepts } from "../../search/concepts/ranking.ts";
import { withTeamResults } from "../../search/team/merge.ts";
import { identifiersIn, isStopWord } from "../../search/terms.ts";
import { relativePath } from "../../workspace/locate.ts";
import type { ToolContext } from "../framework/context.ts";
import type { List } from "../framework/list.ts";
import { findByConcept } from "./by-concept.ts";
import { findByName, namedRow } from "./by-name.ts";
import { type Row, conceptRow, placeOf, teamRow } from "./rows.ts";
import type { Filters, Territory } from "./territory.ts";

export interface Request extends Filters {
  mode: "auto" | "symbol" | "concept";
  kinds?: ReadonlySet<string> | undefined;
  limit: number;
  offset: number;
}

/** In mode `auto`, so many names that are only like the query come before the hits by concept. */
const LEADING_NAMES = 3;

const noteOnNothing = (query: string) =>
  identifiersIn(query.toLowerCase()).every(isStopWord)
    ? `"${query}" has only signs or common words, which are not indexed. Use grep for exact text.`
    : `Nothing matches "${query}".`;

function notesOnUnknown({ main, collection }: Territory, query: string, request: Request): string[] {
  const { kinds, lang, path, directory, repo } = request;
  const filters = [kinds && "kind", lang && "language", (path ?? directory) && "path", repo && "repository"].filter(
    Boolean,
  );
  const missing =
    filters.length > 0 ? `"${query}" not found with that ${filters.join(" and ")}.` : main.notFound(query);
  const unparsed = rankConcepts(collection, query).hits.find(
    ({ shelf: { columns }, chunk }) => !columns.languages[columns.chunkFiles[chunk]!],
  );
  const hint =
    unparsed && `Files that are not parsed, such as ${placeOf(unparsed).file}, have such words: try mode=concept.`;
  return [missing, ...(hint ? [hint] : []), ...main.notes([query], true)];
}

export async function answerQuery(
  context: ToolContext,
  territory: Territory,
  query: string,
  request: Request,
): Promise<List<Row>> {
  const { mode, kinds, limit, offset, repo, lang } = request;
  const { main } = territory;
  const page = <Item>(items: Item[]) => items.slice(offset, offset + limit);
  const mayBeName = mode === "symbol" || (mode === "auto" && !/\s/.test(query));
  const named = mayBeName
    ? findByName(territory, query, offset + limit, kinds, mode === "symbol")
    : { hits: [], total: 0 };
  const [best] = named.hits;
  const isPlainWord = /^\p{Ll}+$/u.test(query);
  // A plain word that only a variable has for a name more likely means the idea.
  const isName =
    (best?.match === "exact" || best?.match === "spelling") && !(isPlainWord && best.definition.isVariable);
  if (mode === "symbol" || isName) {
    const notes = best ? [] : notesOnUnknown(territory, query, request);
    return { results: page(named.hits).map(namedRow), total: named.total, notes };
  }

  const { hits, matched, notes } = await findByConcept(territory, query);
  const leading =
    isPlainWord && hits.length > 0 && best?.match !== "misspelt" ? [] : named.hits.slice(0, LEADING_NAMES);
  const names = leading.map((hit) => {
    const { file, line, endLine } = hit.definition;
    return { file: hit.region.display(file.path), line, endLine, make: () => namedRow(hit) };
  });
  const concepts = hits
    .filter(
      ({ shelf: { columns }, chunk }) =>
        kinds?.has(SYMBOL_KINDS[columns.kinds[columns.chunkSymbols[chunk]!]!]!) ?? true,
    )
    .map((hit) => ({ ...placeOf(hit), make: () => conceptRow(hit, matched) }))
    .filter(
      ({ file, line, endLine }) =>
        !names.some((each) => each.file === file && line <= each.line && each.line <= endLine),
    );
  const display = (path: string) => main.display(relativePath(main.target.workspace.root, path));
  const asker = { cwd: context.cwd, cancel: context.cancel, display };
  const merged = await withTeamResults([...names, ...concepts], { query, repo, lang, limit: offset + limit }, asker);
  const anchored = (file: string) => context.anchors.read(context.resolve(file));
  const results = page(merged.rows).map((row) => ("make" in row ? row.make() : teamRow(row, anchored)));
  const empty = merged.rows.length === 0 ? [noteOnNothing(query)] : [];
  return { results, total: merged.rows.length, notes: [...empty, ...notes, ...merged.notes] };
}
