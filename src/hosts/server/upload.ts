// Prepares an upload for the store. It is done before the transaction starts, so that no lock waits for the model.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Chunk } from "../../search/team/contract.ts";
import type { Model } from "./model.ts";
import { Refusal } from "./refusal.ts";
import type { StoredFile } from "./store/files.ts";
import { lexemesOf } from "./store/full-text.ts";

/** Searches get a turn after this many chunks. */
const CHUNKS_PER_TURN = 16;

function checkAgainstFile(chunk: Chunk, file: StoredFile): void {
  const { repo, path, symbol, fileHash, lineStart = 1, lineEnd = Infinity } = chunk;
  if (fileHash !== file.hash) throw new Refusal(400, `The chunks of ${path} in ${repo} differ in fileHash.`);
  if (lineEnd < lineStart) throw new Refusal(400, `The chunk ${symbol} of ${path} ends before it starts.`);
}

export async function prepareFiles(uploaded: Chunk[], model: Model | undefined): Promise<StoredFile[]> {
  const distinct = new Map(uploaded.map((chunk) => [JSON.stringify([chunk.repo, chunk.path, chunk.symbol]), chunk]));
  const chunks = [...distinct.values()].map((chunk) => ({
    ...chunk,
    lang: chunk.lang.toLowerCase(),
    content: chunk.content.replaceAll("\0", "\uFFFD"),
  }));
  const files = new Map<string, StoredFile>();
  for (let start = 0; start < chunks.length; start += CHUNKS_PER_TURN) {
    const batch = chunks.slice(start, start + CHUNKS_PER_TURN);
    const embeddings = await model?.embedPassages(batch);
    for (const [index, chunk] of batch.entries()) {
      const { repo, path, fileHash } = chunk;
      const key = JSON.stringify([repo, path]);
      const file = files.get(key) ?? { repo, path, hash: fileHash, chunks: [] };
      checkAgainstFile(chunk, file);
      file.chunks.push({ ...chunk, terms: lexemesOf(chunk), embedding: embeddings?.[index] });
      files.set(key, file);
    }
    await nextTurn();
  }
  return [...files.values()];
}
