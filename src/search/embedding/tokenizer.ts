import { Tokenizer as HubTokenizer } from "@huggingface/tokenizers";
import { decodeText } from "../../workspace/text.ts";

/** What we use of the library's class, whose own declarations do not resolve under Node's rules for modules. */
export interface Tokenizer {
  readonly model: { unk_token_id?: number } | null;
  encode(text: string, options?: { add_special_tokens: boolean }): { ids: number[] };
}

/** From the bytes of a tokenizer.json. */
export const readTokenizer = (bytes: Uint8Array): Tokenizer =>
  new (HubTokenizer as new (definition: unknown, config: object) => Tokenizer)(JSON.parse(decodeText(bytes)), {});
