// Fetches a model's files. Nothing but its name is sent.
import { downloadFile } from "@huggingface/hub";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { isMissing } from "../../errors.ts";
import { layoutsFor } from "./model-files.ts";

type OnProgress = ((message: string) => void) | undefined;

/** The library insists on an ETag, which mirrors leave out of a partial reply and which we have no use for. */
const fetchWithTag: typeof fetch = async (...request) => {
  const reply = await fetch(...request);
  if (reply.status !== 206 || reply.headers.has("etag")) return reply;
  return new Response(reply.body, { status: reply.status, headers: [...reply.headers, ["etag", '""']] });
};

/** False if the model has no such file. A file appears whole or not at all. */
async function fetchFile(model: string, path: string, folder: string, onProgress: OnProgress): Promise<boolean> {
  const hubUrl = process.env.HF_ENDPOINT?.replace(/\/+$/, "") || undefined;
  const accessToken = process.env.HF_TOKEN || undefined;
  const blob = await downloadFile({ repo: model, path, hubUrl, accessToken, fetch: fetchWithTag, xet: false });
  if (!blob) return false;
  const partial = join(folder, `${path}.${process.pid}.partial`);
  await mkdir(dirname(partial), { recursive: true });
  async function* counting(pieces: AsyncIterable<Uint8Array>) {
    let received = 0;
    for await (const piece of pieces) {
      received += piece.length;
      onProgress?.(`Downloading ${model}: ${Math.floor((100 * received) / blob!.size)}% of ${path}`);
      yield piece;
    }
    if (received !== blob!.size) throw new Error(`the download of ${path} broke off`);
  }
  try {
    await pipeline(counting(blob.stream()), createWriteStream(partial));
    await rename(partial, join(folder, path));
  } catch (error) {
    await rm(partial, { force: true });
    // Another process has finished first, and tidied up.
    if (!isMissing(error) || !existsSync(join(folder, path))) throw error;
  }
  // A process that is ended leaves its part behind.
  for (const name of await readdir(dirname(partial)))
    if (name.startsWith(`${basename(path)}.`) && name.endsWith(".partial"))
      await rm(join(dirname(partial), name), { force: true });
  return true;
}

/** The weights come last, so that a folder which has them is complete. */
export async function downloadModel(model: string, folder: string, onProgress: OnProgress): Promise<void> {
  const get = (path: string) => fetchFile(model, path, folder, onProgress);
  await get("config.json");
  const hasTokenizer = new Map<string, boolean>();
  for (const { tokenizer, weights } of layoutsFor(folder)) {
    if (!hasTokenizer.has(tokenizer)) hasTokenizer.set(tokenizer, await get(tokenizer));
    if (hasTokenizer.get(tokenizer) && (await get(weights))) return;
  }
  throw new Error("it has neither static embeddings nor ONNX weights");
}
