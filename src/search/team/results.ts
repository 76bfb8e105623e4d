// The backend's results, checked against the files here: it may hold another version of them.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { isJsonObject } from "../../workspace/json.ts";
import { isWithin } from "../../workspace/locate.ts";
import { SourceText } from "../../workspace/source-text.ts";
import { type NamedRepository, repositoriesOf } from "../repositories.ts";
import { type Backend, asOneLine } from "./backend.ts";
import type { Result } from "./contract.ts";
import { checkoutName, repositoryName } from "./identity.ts";
import { MAX_QUERY_LENGTH, MAX_RESULTS, definedName, withoutBranch } from "./conventions.ts";
import { wireLanguage } from "./wire-chunks.ts";

export interface TeamQuery {
  query: string;
  repo?: string;
  lang?: string;
  limit: number;
}

export interface TeamHit {
  repo: string;
  path: string;
  /** Empty outside any definition. */
  name: string;
  lang?: string;
  line?: number;
  endLine?: number;
  text: string;
  /** The absolute path of the same file in this workspace, if it has one. */
  localPath?: string;
  /** Whether that file has the text, at `line`. */
  isLocal: boolean;
}

const MAX_LOCAL_BYTES = 2 * 1024 * 1024;
const SNIPPET_LINES = 15;
const SNIPPET_CHARACTERS = 2000;
const NAME_LENGTH = 1000;

/** By root. Asking git takes longer than a search. */
const repositoryNames = new Map<string, Promise<string>>();

async function checkoutOf(repo: string, repositories: NamedRepository[]): Promise<NamedRepository | undefined> {
  for (const { root } of repositories) if (!repositoryNames.has(root)) repositoryNames.set(root, repositoryName(root));
  const names = await Promise.all(repositories.map(({ root }) => repositoryNames.get(root)!));
  // Other clients name a repository after its folder.
  return repositories[names.indexOf(withoutBranch(repo))] ?? repositories.find(({ name }) => name === repo);
}

const isResult = (value: unknown): value is Result =>
  isJsonObject(value) && ["repo", "path", "snippet"].every((field) => typeof value[field] === "string");

const lineIn = (value: unknown) => (Number.isInteger(value) && (value as number) > 0 ? (value as number) : undefined);

function hitOf({ repo, path, symbol, snippet, lang, lineStart, lineEnd }: Result): TeamHit {
  return {
    repo: asOneLine(repo, NAME_LENGTH),
    path: asOneLine(path, NAME_LENGTH),
    name: typeof symbol === "string" ? asOneLine(definedName({ path, symbol })) : "",
    lang: typeof lang === "string" ? asOneLine(lang) : undefined,
    line: lineIn(lineStart),
    endLine: lineIn(lineEnd),
    text: snippet
      .slice(0, SNIPPET_CHARACTERS)
      .split(/\r\n?|\n/, SNIPPET_LINES)
      .join("\n")
      .trimEnd(),
    isLocal: false,
  };
}

/** Moves a hit to where the local file has its text: of several places, the nearest. */
function anchored(hit: TeamHit, root: string): TeamHit {
  let localPath, content;
  try {
    localPath = realpathSync.native(join(root, hit.path));
    if (!isWithin(realpathSync.native(root), localPath)) return hit;
    content = SourceText.read(localPath, MAX_LOCAL_BYTES).bytes.toString().replace(/\r\n?/g, "\n");
  } catch {
    return hit;
  }
  const { line: stored = 1, endLine = stored, text } = hit;
  const lines = content.replace(/\n$/, "").split("\n");
  let [offset, best] = [0, Infinity];
  for (const [index, { length }] of lines.entries()) {
    if (text && content.startsWith(text, offset) && Math.abs(index + 1 - stored) < Math.abs(best - stored))
      best = index + 1;
    offset += length + 1;
  }
  if (best === Infinity) return { ...hit, localPath };
  return {
    ...hit,
    localPath,
    isLocal: true,
    line: best,
    endLine: Math.min(lines.length, best + Math.max(0, endLine - stored)),
  };
}

export async function findInBackend(backend: Backend, { query, repo, lang, limit }: TeamQuery, cwd: string) {
  const repositories = repositoriesOf(cwd);
  const named = repositories.find(({ name }) => name.toLowerCase() === repo?.toLowerCase());
  const { results } = await backend.ask("search", {
    query: query.replaceAll("\0", " ").slice(0, MAX_QUERY_LENGTH),
    repo: named ? await checkoutName(named.root) : repo || undefined,
    lang: lang ? wireLanguage(lang) : undefined,
    limit: Math.min(limit, MAX_RESULTS),
  });
  if (!Array.isArray(results)) throw backend.malformed();
  const hits = results.slice(0, limit).filter(isResult).map(hitOf);
  const checkouts = await Promise.all(hits.map((hit) => checkoutOf(hit.repo, repositories)));
  return hits.map((hit, index) => (checkouts[index] ? anchored(hit, checkouts[index].root) : hit));
}
