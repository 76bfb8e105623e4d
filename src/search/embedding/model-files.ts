// How the kinds of model that we run lay out their files.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** An optional peer, which only transformers need. */
export const RUNTIME = "onnxruntime-node";

export interface ModelFiles {
  isStatic: boolean;
  tokenizer: string;
  weights: string;
}

const TRANSFORMERS: ModelFiles[] = ["onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx"].map((weights) => ({
  isStatic: false,
  tokenizer: "tokenizer.json",
  weights,
}));

/** As Model2Vec saves one, and as Sentence Transformers does. */
const STATIC_MODELS: ModelFiles[] = ["", "0_StaticEmbedding/"].map((folder) => ({
  isStatic: true,
  tokenizer: `${folder}tokenizer.json`,
  weights: `${folder}model.safetensors`,
}));

/** The layouts that a model may have, the best first. Only its config.json tells a transformer from a static model. */
export function layoutsFor(folder: string): ModelFiles[] {
  const config = join(folder, "config.json");
  const hasLayers = existsSync(config) && /"(?:num_hidden_layers|n_layers?)"/.test(readFileSync(config, "utf8"));
  return hasLayers ? TRANSFORMERS : [...STATIC_MODELS, ...TRANSFORMERS];
}

export const weightsIn = (folder: string): ModelFiles | undefined =>
  layoutsFor(folder).find(({ weights }) => existsSync(join(folder, weights)));
