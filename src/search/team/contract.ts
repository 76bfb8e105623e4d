// The HTTP contract of pi-codebase-index. The server validates with these schemas; the client takes only their types.
import * as Type from "typebox";
import { MAX_CHUNKS_PER_REQUEST, MAX_QUERY_LENGTH, MAX_RESULTS } from "./conventions.ts";

// PostgreSQL cannot store NUL.
const label = (maxLength: number, description?: string, minLength = 1) =>
  Type.String({ minLength, maxLength, pattern: "^[^\\u0000]*$", description });
// Half a surrogate pair would come back from the database as another character, and then name something else.
const name = (maxLength: number, description: string) =>
  Type.String({ minLength: 1, maxLength, pattern: "^[^\\u0000\\ud800-\\udfff]*$", description });
const repo = name(300, "The repository; `name@branch` for a branch other than the default one");
const path = name(1000, "Within the repository, with `/`");
const lang = label(64, undefined, 0);
const line = Type.Optional(Type.Integer({ minimum: 1, maximum: 2 ** 31 - 1, description: "1-based, inclusive" }));
const FileName = Type.Object({ repo, path });

export const SyncRequest = Type.Object({
  repos: Type.Array(
    Type.Object({
      name: repo,
      rootHash: label(128, "SHA-256 of the sorted `path:hash` lines"),
      files: Type.Optional(
        Type.Array(Type.Object({ path, hash: label(128, "SHA-256 of the file's bytes") }), {
          maxItems: 200_000,
          description: "Every file: stored ones that are not listed are dropped. If absent or empty, nothing changes.",
        }),
      ),
    }),
    { maxItems: 500 },
  ),
});

export const SyncReply = Type.Object({
  changed: Type.Array(FileName, { description: "The files to upload" }),
  removed: Type.Optional(Type.Array(FileName, { description: "The files that the backend has dropped" })),
});

const Chunk = Type.Object({
  repo,
  path,
  symbol: label(2000, "Unique within the file; of twins, the last is kept", 0),
  lang,
  content: Type.String({ maxLength: 100_000 }),
  fileHash: Type.Optional(label(128, "The file's `hash` in /sync. Without it the file always counts as changed.")),
  gitSha: Type.Optional(label(128, "Accepted and not used", 0)),
  lineStart: line,
  lineEnd: line,
});

export const IndexRequest = Type.Object({
  chunks: Type.Array(Chunk, {
    maxItems: MAX_CHUNKS_PER_REQUEST,
    description: "All of a file's chunks: they replace what is stored for its path",
  }),
  remove: Type.Optional(Type.Array(FileName, { maxItems: 200_000 })),
});

export const IndexReply = Type.Object({ indexed: Type.Integer({ description: "How many chunks were stored" }) });

export const SearchRequest = Type.Object({
  query: label(MAX_QUERY_LENGTH),
  repo: Type.Optional(label(300, "A repository's name, or its last segments; add `@branch` for a branch", 0)),
  lang: Type.Optional(lang),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: MAX_RESULTS, default: 10 })),
});

const Result = Type.Object({
  repo: Type.String(),
  path: Type.String(),
  symbol: Type.String(),
  snippet: Type.String({ description: "The chunk's first lines" }),
  score: Type.Number({ description: "From 0 to 1; it only orders the results of one search" }),
  lang: Type.Optional(Type.String()),
  lineStart: line,
  lineEnd: line,
});

export const SearchReply = Type.Object({ results: Type.Array(Result, { description: "Best first" }) });

export const RefreshRequest = Type.Object({ refresh_token: label(4096) });

export const RefreshReply = Type.Object({
  access_token: Type.String(),
  refresh_token: Type.String(),
  expires_in: Type.Integer({ description: "In seconds" }),
});

export type SyncRequest = Type.Static<typeof SyncRequest>;
export type SyncReply = Type.Static<typeof SyncReply>;
export type IndexRequest = Type.Static<typeof IndexRequest>;
export type SearchRequest = Type.Static<typeof SearchRequest>;
export type RefreshReply = Type.Static<typeof RefreshReply>;
export type FileName = Type.Static<typeof FileName>;
export type Chunk = Type.Static<typeof Chunk>;
export type Result = Type.Static<typeof Result>;
