// Gives every chunk of a workspace a vector, and waits for that.
import { setImmediate as nextTurn } from "node:timers/promises";
import { Deadline } from "../../analysis/deadline.ts";
import { throwIfCancelled } from "../../cancel.ts";
import { UserError, causeOf } from "../../errors.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { type IndexOptions, indexWorkspace } from "../../index/source-index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { chunkFile, contentKeyOf, textOfChunk } from "../chunks.ts";
import { passingFacts, searchDataOf } from "../store/search-index.ts";
import { readSearchedText } from "../store/searched-text.ts";
import { chosenModel, loadEmbedder } from "./embedder.ts";
import { passageOf } from "./passage.ts";
import { VectorStore } from "./vector-store.ts";

/** So much work is lost at most if the process ends. */
const SAVE_EVERY_MS = 5000;

export interface EmbedOptions extends Omit<IndexOptions, "onProgress" | "deadline"> {
  onProgress?: (message: string) => void;
}

export interface Embedded {
  model: string;
  chunks: number;
  /** How many of them had no vector yet. */
  embedded: number;
}

function* passagesIn(snapshot: Snapshot, path: string, maxFileSize: number) {
  const { text } = readSearchedText(snapshot.root, path, maxFileSize);
  if (!text) return;
  for (const chunk of chunkFile(text, passingFacts(snapshot, path))) {
    const content = textOfChunk(text, chunk);
    yield { key: contentKeyOf(path, chunk.name, content), passage: () => passageOf(path, chunk.name, content) };
  }
}

function writing(write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new UserError(`Cannot keep embeddings, as the cache cannot be written: ${causeOf(error)}.`);
  }
}

/** Downloads the model if need be. Throws a UserError if it cannot be had. */
export async function embedWorkspace(
  workspace: Workspace,
  { onProgress, ...options }: EmbedOptions,
): Promise<Embedded> {
  const embedder = await loadEmbedder({ onProgress });
  const { snapshot } = await indexWorkspace(workspace, options);
  const { maxFileSize } = workspace.settings({ maxFileSize: options.maxFileSize });
  const deadline = new Deadline(Infinity, options.cancel);
  const store = new VectorStore(workspace.root, embedder);
  store.discover();
  const files = searchDataOf(workspace, snapshot, { maxFileSize, deadline, onProgress }).flatMap(
    ({ shard, isLive }) => {
      const { paths, contentKeys, firstChunks } = shard.columns;
      const keysOf = (file: number) => [...contentKeys.subarray(firstChunks[file], firstChunks[file + 1])];
      return paths.flatMap((path, file) => (isLive[file] ? { path, keys: keysOf(file) } : []));
    },
  );
  const live = new Set(files.flatMap(({ keys }) => keys));
  const missing = new Set([...live].filter((key) => !store.has(key)));
  const embedded = missing.size;

  const unsaved = new Map<number, Float32Array>();
  let savedAt = Date.now();
  const save = () => {
    if (unsaved.size > 0) writing(() => store.add(unsaved));
    unsaved.clear();
    savedAt = Date.now();
  };
  for (const { path, keys } of files) {
    if (!keys.some((key) => missing.has(key))) continue;
    for (const { key, passage } of passagesIn(snapshot, path, maxFileSize)) {
      if (!missing.delete(key)) continue;
      throwIfCancelled(options.cancel);
      unsaved.set(key, (await embedder.embed([passage()]))[0]!);
      onProgress?.(`Embedded ${embedded - missing.size} of ${embedded} chunks`);
      if (Date.now() - savedAt > SAVE_EVERY_MS) save();
    }
    await nextTurn();
  }
  save();
  writing(() => store.compact(live));
  return { model: chosenModel()!, chunks: live.size, embedded };
}
