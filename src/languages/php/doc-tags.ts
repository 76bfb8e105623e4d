// Splits a PHPDoc comment into the tags that declare types.

export interface DocTag {
  /** Without a prefix such as `phpstan-`. */
  tag: string;
  /** The first word, with all that its brackets hold. */
  type: string;
  /** What follows the type on its line. */
  rest: string;
  /** The variable that it speaks of, without the `$`. */
  variable: string | undefined;
  /** In UTF-16 units of the comment. */
  offset: number;
}

const TAG =
  /(?<=[\s*])@(phpstan-|psalm-)?(?:template-(?=extends|implements|use))?(param|return|var|template|extends|implements|use|method|property|mixin|type|import-type)(?:-(?:read|write|covariant|contravariant))?[ \t]+([^@]*)/g;

/** Outside brackets a space ends a type, unless an operator stands beside it. */
function endOfType(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/ *[|:] *| *& *(?![$. ])|[<({[\]})>]|\s/g)) {
    if ("<({[".includes(token)) depth++;
    else if (">)}]".includes(token)) depth--;
    else if (depth <= 0 && token.trim() === "") return index;
  }
  return text.length;
}

/** Those for a static analyser come first, being more exact than their plain twins. */
export function parseDocTags(comment: string): DocTag[] {
  const matches = [...comment.replace(/\*+\/$/, "").matchAll(TAG)].sort((a, b) => Number(!a[1]) - Number(!b[1]));
  return matches.map(({ 2: tag, 3: body, index: offset }) => {
    const text = body!.replace(/\r?\n\s*\*/g, "\n").replace(/[ \t]+/g, " ");
    // `@var $door Door` has them the other way round.
    const [leader = "", first] = (tag === "var" && /^\$(?!this\b)(\w+) /.exec(text)) || [];
    const end = leader.length + endOfType(text.slice(leader.length));
    const rest = text.slice(end).split("\n", 1)[0]!.trim();
    const variable = first ?? /^&?(?:\.\.\.)?\$(\p{ID_Continue}+)/u.exec(rest)?.[1];
    return { tag: tag!, type: text.slice(leader.length, end), rest, variable, offset };
  });
}
