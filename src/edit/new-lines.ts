// Makes the text that takes the place of whole lines.
import type { Splice, TextFile } from "./text-file.ts";

export interface LineRange {
  first: number;
  last: number;
}

export const linesIn = ({ first, last }: LineRange) =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);

/** One final line ending ends the last line, so "" is no line at all and "\n" is a blank one. */
export const splitLines = (text: string) => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

/** Where a file mixes line endings, a line that stays keeps its own, and a new one takes that of its place. */
export function replacingLines(file: TextFile, range: LineRange, lines: readonly string[]): Splice {
  const { first, last } = range;
  const endings = new Map<string, string[]>();
  for (const line of linesIn(range).reverse()) {
    const [text, ending] = [file.line(line), file.endingNear(line)];
    if (!endings.get(text)?.push(ending)) endings.set(text, [ending]);
  }
  const isOpenEnded = file.endingOf(last) !== file.endingNear(last);
  const written = lines.map((text, index) => {
    const ending = endings.get(text)?.pop() ?? file.endingNear(Math.min(first + index, last));
    // A blank line without an ending would be no line.
    return text + (index === lines.length - 1 && isOpenEnded && text !== "" ? file.endingOf(last) : ending);
  });
  return { start: file.startOf(first), end: file.startOf(last + 1), text: written.join("") };
}

const marginOf = (line: string) => /^[ \t]*/.exec(line)![0];
const CLOSES_BLOCK = /^\s*(?:[)\]}]|end\b)/;
const LEADS_DEFINITION = /^(?:@|#|\/[/*])/;

/** Moves a definition that was written from the left edge to `margin`, or just its first line if only that was. */
export function indented(lines: readonly string[], margin: string): string[] {
  const [head, ...rest] = lines.filter((line) => line.trim());
  if (margin === "" || head === undefined || marginOf(head) !== "") return [...lines];
  const isRestInPlace =
    rest.every((line) => line.startsWith(margin)) &&
    (LEADS_DEFINITION.test(head) ||
      CLOSES_BLOCK.test(rest.at(-1) ?? "") ||
      !rest.some((line) => marginOf(line) === margin));
  const headAt = lines.indexOf(head);
  return lines.map((line, at) => (at === headAt || (line.trim() && !isRestInPlace) ? margin + line : line));
}

export const marginAt = (file: TextFile, line: number) => marginOf(file.line(line));
