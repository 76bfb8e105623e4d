// Providers' tokenizers differ and none ships with us, so this estimates from the pieces that they all split text into.
const piece = / ?[A-Z]?[a-z]+| ?[A-Z]+|\d{1,3}| ?[!-/:-@[-`{-~]+|\s+|[^]/gu;

function tokensIn(text: string): number {
  const last = text.charCodeAt(text.length - 1);
  if (last > 0x7f) return Buffer.byteLength(text) / 2;
  const length = text.length - (text.length > 1 && text.startsWith(" ") ? 1 : 0);
  if (last >= 0x61 && last <= 0x7a) return 1 + Math.max(0, length - 4) / 6;
  if (last <= 0x20) return Math.ceil(length / 12);
  if (last >= 0x30 && last <= 0x39) return 1;
  return Math.max(1, length / 2);
}

/** Errs on the high side for code, paths and JSON, and is never below the quarter of the length that Pi counts. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const match of text.match(piece) ?? []) tokens += tokensIn(match);
  return Math.ceil(Math.max(tokens, text.length / 4));
}

export const fitsWithin = (text: string, maxTokens: number) =>
  Buffer.byteLength(text) <= maxTokens || (text.length <= 4 * maxTokens && estimateTokens(text) <= maxTokens);
