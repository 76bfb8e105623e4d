// Splits a JSDoc comment into its tags.

export interface DocTag {
  tag: string;
  /** What stands between the braces, if there are any. */
  type: string | undefined;
  /** The word after the type, without the brackets and default of `[name=1]`. */
  name: string;
  /** What follows the type on its line. */
  rest: string;
  /** In UTF-16 units of the comment. */
  offset: number;
}

const TAG =
  /[\s*]@(param|arg|argument|returns?|type|typedef|callback|prop(?:erty)?|template|extends|augments|this|import)\b[\s*]*/g;
const SYNONYMS: Record<string, string> = {
  arg: "param",
  argument: "param",
  return: "returns",
  prop: "property",
  augments: "extends",
};
const AFTER_TYPE = /[\s*]*(\[?\s*([^\s\]=,*@]*)[^\n@]*)/y;

function closingBrace(text: string, opening: number): number {
  for (let at = opening, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0x7b) depth++;
    else if (code === 0x7d && --depth === 0) return at;
  }
  return text.length;
}

export function parseDocTags(comment: string): DocTag[] {
  const tags: DocTag[] = [];
  if (!comment.startsWith("/**")) return tags;
  TAG.lastIndex = 0;
  for (let match; (match = TAG.exec(comment));) {
    const start = TAG.lastIndex;
    const end = comment[start] === "{" ? Math.min(closingBrace(comment, start) + 1, comment.length) : start;
    AFTER_TYPE.lastIndex = end;
    const { 1: rest = "", 2: name = "" } = AFTER_TYPE.exec(comment)!;
    const type = end > start ? comment.slice(start + 1, end - 1) : undefined;
    tags.push({ tag: SYNONYMS[match[1]!] ?? match[1]!, type, name, rest, offset: match.index + 1 });
    TAG.lastIndex = Math.max(match.index + 2, end - 1);
  }
  return tags;
}
