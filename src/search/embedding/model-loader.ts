import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Embedder } from "./embedder.ts";
import { weightsIn } from "./model-files.ts";
import { staticModel } from "./static-model.ts";
import { readTokenizer } from "./tokenizer.ts";
import { transformerModel } from "./transformer-model.ts";

/** More than any model here attends to. It bounds the tokenizer's work. */
const MAX_CHARACTERS = 4000;

function normalised(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector);
  return length > 0 ? vector.map((each) => each / length) : vector;
}

export async function openModel(folder: string): Promise<Embedder> {
  const files = weightsIn(folder)!;
  const vocabulary = readFileSync(join(folder, files.tokenizer));
  const weights = readFileSync(join(folder, files.weights));
  const tokenizer = readTokenizer(vocabulary);
  const sumOfTokens = files.isStatic ? staticModel(weights, tokenizer) : await transformerModel(weights, tokenizer);
  return {
    id: crc32(weights, crc32(vocabulary)).toString(16).padStart(8, "0"),
    dimensions: (await sumOfTokens("")).length,
    async embed(texts) {
      const vectors = [];
      for (const text of texts) vectors.push(normalised(await sumOfTokens(text.slice(0, MAX_CHARACTERS))));
      return vectors;
    },
  };
}
