// Brings the backend up to date with the workspace's repositories: hashes first, then only the files that it asks for.
import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { UserError, causeOf } from "../../errors.ts";
import { isJsonObject } from "../../workspace/json.ts";
import type { Skipped } from "../../workspace/workspace.ts";
import { type NamedRepository, repositoriesOf } from "../repositories.ts";
import { type Backend, BackendError } from "./backend.ts";
import type { Chunk } from "./contract.ts";
import { checkoutName } from "./identity.ts";
import { MAX_CHUNKS_PER_REQUEST } from "./conventions.ts";
import { ShareableFiles } from "./shareable.ts";
import { wireChunks } from "./wire-chunks.ts";

export interface SyncedRepository {
  /** As the backend knows it. */
  name: string;
  files: number;
  uploaded: number;
  removed: number;
  skipped: Skipped[];
  /** Why the backend is not up to date with it. */
  problem?: string;
}

// Small enough for the usual proxies, and to lose little when a sync is interrupted.
const BATCH_CHUNKS = 128;
const BATCH_CHARACTERS = 400_000;
const MAX_REFUSED_FILES = 10;

/** Of files that are sorted by path. */
export const rootHashOf = (files: { path: string; hash: string }[]) =>
  createHash("sha256")
    .update(files.map(({ path, hash }) => `${path}:${hash}`).join("\n"))
    .digest("hex");

/** Whether the backend objects to what was sent, and might accept something else. */
const isRejection = (error: unknown) => error instanceof BackendError && [400, 413, 422].includes(error.status ?? 0);

/** A file's chunks stay together, because each request replaces the files in it. */
function* batchesOf(name: string, paths: string[], shareable: ShareableFiles): Generator<Chunk[][]> {
  let batch: Chunk[][] = [];
  let [count, characters] = [0, 0];
  for (const path of paths) {
    // It may have changed since it was hashed, so it is checked and hashed again.
    const file = shareable.read(path);
    const chunks = file ? wireChunks(name, file) : [];
    if (chunks.length > MAX_CHUNKS_PER_REQUEST) shareable.skipped.push({ file: path, reason: "too many definitions" });
    if (!file || chunks.length > MAX_CHUNKS_PER_REQUEST) continue;
    [count, characters] = [count + chunks.length, characters + file.text.bytes.length];
    if (batch.length > 0 && (count > BATCH_CHUNKS || characters > BATCH_CHARACTERS)) {
      yield batch;
      [batch, count, characters] = [[], chunks.length, file.text.bytes.length];
    }
    batch.push(chunks);
  }
  if (batch.length > 0) yield batch;
}

async function syncRepository(
  backend: Backend,
  root: string,
  result: SyncedRepository,
  report: (doing: string) => void,
) {
  report("comparing");
  const name = (result.name = await checkoutName(root));
  const shareable = new ShareableFiles(root);
  result.skipped = shareable.skipped;
  const files = (await shareable.paths()).flatMap((path) => {
    const hash = shareable.read(path)?.hash;
    return hash ? { path, hash } : [];
  });
  result.files = files.length;
  if (files.length === 0) return;

  const { changed, removed } = await backend.ask("sync", { repos: [{ name, rootHash: rootHashOf(files), files }] });
  if (!Array.isArray(changed)) throw backend.malformed();
  result.removed = Array.isArray(removed) ? removed.length : 0;
  const wanted = new Set(changed.filter(isJsonObject).flatMap(({ repo, path }) => (repo === name ? [path] : [])));
  // A backend gets only what was offered, whatever it asks for.
  const paths = files.map(({ path }) => path).filter((path) => wanted.has(path));

  let refusals = 0;
  const upload = async (batch: Chunk[][]): Promise<void> => {
    try {
      await backend.ask("index", { chunks: batch.flat() });
      result.uploaded += batch.length;
    } catch (error) {
      if (!isRejection(error) || refusals >= MAX_REFUSED_FILES) throw error;
      if (batch.length > 1) for (const file of batch) await upload([file]);
      else result.problem = `${++refusals} refused, the last ${batch[0]![0]!.path}: ${causeOf(error)}`;
    }
  };
  for (const batch of batchesOf(name, paths, shareable)) {
    report(`uploaded ${result.uploaded} of ${paths.length} files`);
    await upload(batch);
  }
}

/** A repository of dotfiles is around every folder of its owner, and is not the project that they opened. */
function isHome({ root }: NamedRepository): boolean {
  try {
    return realpathSync.native(root) === realpathSync.native(homedir());
  } catch {
    return false;
  }
}

/** One repository's trouble does not stop the others. Trouble with the backend itself is thrown. */
export async function syncWorkspace(backend: Backend, cwd: string, onProgress: (message: string) => void) {
  backend.credentials();
  const results: SyncedRepository[] = [];
  for (const { name, root } of repositoriesOf(cwd).filter((repository) => !isHome(repository))) {
    const result: SyncedRepository = { name, files: 0, uploaded: 0, removed: 0, skipped: [] };
    results.push(result);
    await syncRepository(backend, root, result, (doing) => onProgress(`${name}: ${doing}`)).catch((error) => {
      const isOwnTrouble =
        error instanceof BackendError ? isRejection(error) || error.status === 403 : error instanceof UserError;
      if (!isOwnTrouble) throw error;
      result.problem = causeOf(error);
    });
  }
  return results;
}
