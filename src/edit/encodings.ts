// How a file's bytes stand for text. Every encoding here gives back the bytes of any text that it decoded.
import { isUtf8 } from "node:buffer";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "legacy";

const MARKS: [Encoding, Buffer][] = [
  ["utf-8", Buffer.from([0xef, 0xbb, 0xbf])],
  ["utf-16le", Buffer.from([0xff, 0xfe])],
  ["utf-16be", Buffer.from([0xfe, 0xff])],
];

/** Windows-1252 from 0x80 on, where it differs from Latin-1. Its five unused bytes stand for themselves. */
const WINDOWS_CHARACTERS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** A UTF-8 file with a few stray bytes is still UTF-8. */
function isLegacy(bytes: Buffer): boolean {
  if (isUtf8(bytes)) return false;
  const text = bytes.toString();
  let balance = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit > 0x7f) balance += unit === 0xfffd ? 1 : -1;
  }
  return balance > 0;
}

export function detectEncoding(bytes: Buffer): { encoding: Encoding; markLength: number } {
  const marked = MARKS.find(([, mark]) => mark.equals(bytes.subarray(0, mark.length)));
  if (marked) return { encoding: marked[0], markLength: marked[1].length };
  return { encoding: isLegacy(bytes) ? "legacy" : "utf-8", markLength: 0 };
}

export const isWide = (encoding: Encoding) => encoding === "utf-16le" || encoding === "utf-16be";

export function decode(bytes: Buffer, encoding: Encoding): string {
  if (encoding === "utf-8") return bytes.toString();
  if (encoding === "legacy") {
    return bytes.toString("latin1").replace(/[\x80-\x9f]/g, (byte) => WINDOWS_CHARACTERS[byte.charCodeAt(0) - 0x80]!);
  }
  const units = bytes.subarray(0, bytes.length & ~1);
  return (encoding === "utf-16be" ? Buffer.from(units).swap16() : units).toString("utf16le");
}

/** The first character of `text` that the encoding has no bytes for. */
export function unencodable(text: string, encoding: Encoding): string | undefined {
  if (encoding !== "legacy") return undefined;
  return text.match(/[\u0100-\u{10ffff}]/gu)?.find((character) => !WINDOWS_CHARACTERS.includes(character));
}

/** Check with `unencodable` first. */
export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf-8") return Buffer.from(text);
  if (encoding === "legacy") {
    const asByte = (character: string) => String.fromCharCode(0x80 + WINDOWS_CHARACTERS.indexOf(character));
    return Buffer.from(text.replace(/[\u0100-\uffff]/g, asByte), "latin1");
  }
  const units = Buffer.from(text, "utf16le");
  return encoding === "utf-16be" ? units.swap16() : units;
}
