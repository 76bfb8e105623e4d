// Texts to vectors, by a model from the Hugging Face hub or from a folder. The libraries load only when one is needed.
import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { UserError, causeOf } from "../../errors.ts";
import { cacheHome } from "../../index/cache-folder.ts";
import { RUNTIME, weightsIn } from "./model-files.ts";

export interface Embedder {
  /** The same for the same weights, wherever they are. Vectors compare only under one id. */
  readonly id: string;
  readonly dimensions: number;
  /** One vector for each text, which depends on no other text. Its length is 1, or 0 if the model knows no word of it. */
  embed(texts: readonly string[]): Promise<Float32Array[]>;
}

export interface LoadOptions {
  /** A name on the hub, or a folder. By default `chosenModel()`. */
  model?: string;
  onProgress?: (message: string) => void;
}

const STATIC_MODEL = "minishlab/potion-code-16M";
const TRANSFORMER_MODEL = "Xenova/all-MiniLM-L6-v2";
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

function hasRuntime(): boolean {
  try {
    return Boolean(createRequire(import.meta.url).resolve(RUNTIME));
  } catch {
    return false;
  }
}

/** Only the user's environment chooses, never a project's files. Undefined if embeddings are switched off. */
export function chosenModel(): string | undefined {
  const chosen = process.env.CANOPY_EMBEDDING_MODEL?.trim();
  if (chosen) return chosen.toLowerCase() === "off" ? undefined : chosen;
  return hasRuntime() ? TRANSFORMER_MODEL : STATIC_MODEL;
}

export const isOffline = (): boolean =>
  [process.env.PI_OFFLINE, process.env.HF_HUB_OFFLINE].some((value) => /^(?:1|true|yes)$/i.test(value ?? ""));

/** `owner/name` is always the hub's, so that no folder of a project can stand in for it. */
export const isHubName = (model: string): boolean => HUB_NAME.test(model);

/** Where a model is, or will be once it is downloaded. */
export const folderOfModel = (model: string): string =>
  isHubName(model)
    ? join(cacheHome(), "models", model.replace("/", "--"))
    : resolve(model.replace(/^~(?=$|[\\/])/, () => homedir()));

export const isOnDisk = (model: string): boolean => weightsIn(folderOfModel(model)) !== undefined;

async function download(model: string, onProgress: LoadOptions["onProgress"]): Promise<void> {
  if (!isHubName(model)) throw new Error(existsSync(folderOfModel(model)) ? "it holds no weights" : "no such folder");
  if (isOffline()) throw new Error("it is not downloaded, and PI_OFFLINE or HF_HUB_OFFLINE is set");
  const { downloadModel } = await import("./hub-download.ts");
  await downloadModel(model, folderOfModel(model), onProgress);
}

async function open(model: string): Promise<Embedder> {
  const folder = folderOfModel(model);
  if (!weightsIn(folder)?.isStatic && !hasRuntime())
    throw new Error(`it needs the package ${RUNTIME}, installed beside pi-canopy`);
  const { openModel } = await import("./model-loader.ts");
  try {
    return await openModel(folder);
  } catch (error) {
    // Our own copy may be damaged, and can be fetched again.
    if (isHubName(model) && !isOffline()) rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

/** Downloads the model first if need be. Any failure is a UserError. */
export async function loadEmbedder({ model = chosenModel(), onProgress }: LoadOptions = {}): Promise<Embedder> {
  if (model === undefined) throw new UserError("Embeddings are switched off by CANOPY_EMBEDDING_MODEL.");
  try {
    if (!isOnDisk(model)) await download(model, onProgress);
    return await open(model);
  } catch (error) {
    const cause = causeOf(error).split("\n")[0]!.replace(/\.$/, "");
    const remedy = model === STATIC_MODEL && !isOffline() ? ` With ${RUNTIME} installed, another model is used.` : "";
    throw new UserError(`Cannot load the embedding model ${model}: ${cause}.${remedy}`, { cause: error });
  }
}
