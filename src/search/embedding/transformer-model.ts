// A BERT-like model in ONNX form, pooled over its tokens.
import { createRequire } from "node:module";
import type * as Onnx from "onnxruntime-node";
import { RUNTIME } from "./model-files.ts";
import type { Tokenizer } from "./tokenizer.ts";

/** The time grows with the tokens, and a chunk's name, doc and first lines say most of what it is for. */
const MAX_TOKENS = 128;

export async function transformerModel(
  weights: Buffer,
  tokenizer: Tokenizer,
): Promise<(text: string) => Promise<Float32Array>> {
  const { InferenceSession, Tensor } = createRequire(import.meta.url)(RUNTIME) as typeof Onnx;
  const session = await InferenceSession.create(weights, { intraOpNumThreads: 1, logSeverityLevel: 3 });
  // One text at a time: a quantised model scales by the whole batch, so a text's vector would depend on the others.
  return async (text) => {
    const { ids } = tokenizer.encode(text);
    if (ids.length > MAX_TOKENS) ids.splice(MAX_TOKENS - 1, ids.length - MAX_TOKENS);
    const inputs: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
    const tensorFor = (name: string) =>
      new Tensor("int64", BigInt64Array.from(inputs[name] ?? ids.map(() => 0), BigInt), [1, ids.length]);
    const outputs = await session.run(Object.fromEntries(session.inputNames.map((name) => [name, tensorFor(name)])));
    const { data, dims } = outputs[session.outputNames[0]!]!;
    const sum = new Float32Array(dims.at(-1)!);
    for (let row = 0; row < data.length; row += sum.length)
      for (let at = 0; at < sum.length; at++) sum[at]! += data[row + at] as number;
    return sum;
  };
}
