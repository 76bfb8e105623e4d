// Makes an RE2 expression of a pattern that was written for ripgrep, as those given to Pi's own grep are.
import { UserError } from "../../errors.ts";
import type { TextPattern } from "../../native/addon.ts";

const MAX_LENGTH = 100_000;

/** RE2's own classes hold only ASCII. */
const UNICODE_CLASSES: Record<string, string> = {
  w: String.raw`\pL\pM\p{Nd}\p{Nl}\p{Pc}`,
  d: String.raw`\p{Nd}`,
  s: String.raw`\t-\r\x{85}\pZ`,
};
const NOT_WORD = `[^${UNICODE_CLASSES.w}]`;

const ESCAPE = String.raw`\\(?:[uU]\{\w+\}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^])`;
const ESCAPE_OR_CLASS = new RegExp(String.raw`${ESCAPE}|\[\^?\]?(?:\[:\^?\w+:\]|\\[^]|[^\]\\])*\]?`, "g");

function escapeInClass(escape: string): string {
  const letter = escape[1]!;
  if (/^\\[uU]./.test(escape)) return `\\x{${escape.slice(2).replace(/[{}]/g, "")}}`;
  return UNICODE_CLASSES[letter] ?? (letter === "D" ? String.raw`\P{Nd}` : escape);
}

/** RE2's `\b` takes an accented letter for a space. At the ends of a pattern, what it means can be spelled out. */
function wordBoundary(pattern: string, at: number): string {
  if (!/(?!\p{ASCII})\p{L}/u.test(pattern)) return "\\b";
  const [before, after] = [pattern.slice(Math.max(0, at - 8), at), pattern.slice(at + 2, at + 10)];
  if (/(?:^|\||\(\?i\))(?:\((?:\?:)?)*$/.test(before)) return `(?:^|${NOT_WORD})`;
  return /^\)*(?:$|\|)/.test(after) ? `(?:$|${NOT_WORD})` : "\\b";
}

function translate(piece: string, at: number, pattern: string): string {
  // RE2 would take these for members of the class, and match something else without a word.
  if (/^\[.*(?:&&|--)\[/.test(piece)) throw new UserError("Character classes cannot be intersected or subtracted.");
  if (piece.startsWith("[")) return piece.replace(new RegExp(ESCAPE, "g"), escapeInClass);
  const letter = piece[1]!;
  if (letter === "n") throw spansLines();
  // To ripgrep `\<` and `\>` are the ends of a word; RE2 would take them for brackets.
  if ("b<>".includes(letter)) return wordBoundary(pattern, at);
  const members = UNICODE_CLASSES[letter.toLowerCase()];
  if (!members) return escapeInClass(piece);
  return letter === letter.toLowerCase() ? `[${members}]` : `[^${members}]`;
}

const spansLines = () =>
  new UserError("A pattern cannot hold a line break: each line is matched by itself. ast_search matches across lines.");

export function textPatternOf(pattern: string, { literal = false, ignoreCase = false }): TextPattern {
  if (pattern.length > MAX_LENGTH) throw new UserError(`The pattern is longer than ${MAX_LENGTH} characters.`);
  if (pattern.includes("\n")) throw spansLines();
  const expression = literal
    ? pattern.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&")
    : pattern.replace(ESCAPE_OR_CLASS, translate);
  const namesCarriageReturn = pattern.includes("\r") || (!literal && /\\(?:r|x\{?0*d\b)/i.test(pattern));
  return { expression, ignoreCase, keepsCarriageReturns: namesCarriageReturn };
}

/** `complaint` is RE2's, and may end with a part of the translated expression. */
export function badPattern(pattern: string, complaint: string): UserError {
  const advice = /\(\?<?[=!]|\\[1-9]/.test(pattern)
    ? "Look-around and backreferences are not supported."
    : "To find it as plain text, set literal.";
  const cause = complaint.length > 60 || complaint.includes("\\p") ? complaint.split(":")[0] : complaint;
  return new UserError(`Bad regular expression: ${cause}. ${advice}`);
}
