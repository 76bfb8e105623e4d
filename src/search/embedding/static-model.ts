// A static model is a table with a vector for each token. It needs no inference runtime.
import type { Tokenizer } from "./tokenizer.ts";

interface TensorHeader {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

const DECODERS: Record<string, (bytes: ArrayBuffer) => ArrayLike<number>> = {
  F64: (bytes) => new Float64Array(bytes),
  F32: (bytes) => new Float32Array(bytes),
  F16(bytes) {
    const values = Float32Array.from({ length: 1 << 16 }, (_, bits) => fromHalf(bits));
    return new Float32Array(new Uint16Array(bytes)).map((bits) => values[bits]!);
  },
  I64: (bytes) => Float64Array.from(new BigInt64Array(bytes), Number),
  I32: (bytes) => new Int32Array(bytes),
  I8: (bytes) => new Int8Array(bytes),
};

/** A safetensors file is the length of a JSON header, the header, and the tensors' bytes. */
function readTensor(file: Buffer, name: string) {
  const bodyStart = 8 + Number(file.readBigUInt64LE(0));
  const header = (JSON.parse(file.toString("utf8", 8, bodyStart)) as Record<string, TensorHeader>)[name];
  if (!header) return undefined;
  const decode = DECODERS[header.dtype];
  if (!decode) throw new Error(`its numbers are of the type ${header.dtype}, which is not supported`);
  const [start, end] = header.data_offsets;
  if (bodyStart + end > file.length) throw new Error("its weights are cut short");
  return {
    shape: header.shape,
    values: decode(new Uint8Array(file.subarray(bodyStart + start, bodyStart + end)).buffer),
  };
}

export function staticModel(file: Buffer, tokenizer: Tokenizer): (text: string) => Float32Array {
  const table = readTensor(file, "embeddings") ?? readTensor(file, "embedding.weight");
  if (!table) throw new Error("its weights hold no table of embeddings");
  const { values, shape } = table;
  const dimensions = shape[1]!;
  // Model2Vec may let tokens share a row, each with a weight of its own.
  const [rowOf, weightOf] = ["mapping", "weights"].map((name) => readTensor(file, name)?.values);
  const unknown = tokenizer.model?.unk_token_id;
  return (text) => {
    const sum = new Float32Array(dimensions);
    for (const token of tokenizer.encode(text, { add_special_tokens: false }).ids) {
      const start = (rowOf?.[token] ?? token) * dimensions;
      if (token === unknown || start >= values.length) continue;
      const weight = weightOf?.[token] ?? 1;
      for (let at = 0; at < dimensions; at++) sum[at]! += weight * values[start + at]!;
    }
    return sum;
  };
}
