import { makeProject } from "./project.ts";

/** The files of a static model, as Model2Vec saves one, in which the words of each group mean the same. */
export function tinyModelFiles(groups: string[][]) {
  const vocabulary = ["[UNK]", ...groups.flat()];
  const table = new Float32Array(vocabulary.length * groups.length);
  groups.forEach((words, axis) =>
    words.forEach((word) => (table[vocabulary.indexOf(word) * groups.length + axis] = 1)),
  );
  const tensor = { dtype: "F32", shape: [vocabulary.length, groups.length], data_offsets: [0, table.byteLength] };
  const header = Buffer.from(JSON.stringify({ embeddings: tensor }));
  const headerLength = new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer);
  const tokenizer = {
    added_tokens: [],
    normalizer: { type: "Lowercase" },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: null,
    decoder: null,
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      vocab: Object.fromEntries(vocabulary.map((word, id) => [word, id])),
    },
  };
  return {
    "config.json": JSON.stringify({ model_type: "model2vec" }),
    "tokenizer.json": JSON.stringify(tokenizer),
    "model.safetensors": Buffer.concat([headerLength, header, new Uint8Array(table.buffer)]),
  };
}

/** A folder to name in CANOPY_EMBEDDING_MODEL. */
export const makeTinyModel = (groups: string[][]) => makeProject(tinyModelFiles(groups));
