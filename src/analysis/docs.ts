// Doc comments and docstrings without their marks.

const DOCSTRING = /^[a-z]{0,2}("""|'''|"|')([^]*)\1$/i;
const RUBY_BLOCK = /^=begin.*\n([^]*?)\n?=end.*$/;
const LUA_BLOCK = /^--+\[(=*)\[-*([^]*?)(?:--)?\]\1\]$/;
/** What stands around the string of an Elixir doc. */
const DOC_ATTRIBUTE = /^@(?:type)?doc\s+(?:~[sS])?|^~[sS](?=["'])/;
const LINE_MARK = /^\s*(?:\/\/[/!]*<?|#+|--+)/;
/** Lines that speak to tools or only decorate. */
const NOISE =
  /^(?:go:\w|nolint\b|line \S+:\d)|^\s*(?::nodoc:|rubocop:|shellcheck |luacheck:|frozen_string_literal:|eslint-(?:dis|en)able|(?:prettier|istanbul|c8)[- ]ignore|noqa\b|pylint:|clang-format o|[-=*/#~_]{4,}\s*$)/;

function dedent(lines: readonly string[]): string[] {
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(margin));
}

/** The first line follows the opening mark, so its indentation says nothing about the others'. */
const dedentAfterFirst = ([first = "", ...rest]: readonly string[]) => [first.trimStart(), ...dedent(rest)];

function blockLines(comment: string): string[] {
  const [first = "", ...rest] = comment
    .replace(/(?<!\*)\*+\/$/, "")
    .replace(/^\/\**!?<?/, "")
    .split("\n");
  const hasGutter = rest.every((line) => /^\s*(?:\*|$)/.test(line));
  return dedentAfterFirst([first, ...(hasGutter ? rest.map((line) => line.replace(/^\s*\*/, "")) : rest)]);
}

function commentLines(comment: string): string[] {
  let isHidden = false;
  const shown = comment.split("\n").filter((line) => {
    // RDoc leaves out what stands between `#--` and `#++`.
    const mark = /^\s*#(--|\+\+)\s*$/.exec(line)?.[1];
    if (mark) isHidden = mark === "--";
    return !mark && !isHidden;
  });
  return dedent(shown.map((line) => line.replace(LINE_MARK, "")).filter((line) => !NOISE.test(line)));
}

function linesOf(doc: string): string[] {
  const quoted =
    DOCSTRING.exec(doc.replace(DOC_ATTRIBUTE, ""))?.[2] ?? RUBY_BLOCK.exec(doc)?.[1] ?? LUA_BLOCK.exec(doc)?.[2];
  if (quoted !== undefined) return dedentAfterFirst(quoted.split("\n"));
  return doc.startsWith("/*") ? blockLines(doc).filter((line) => !NOISE.test(line)) : commentLines(doc);
}

/** The XML of .NET's doc comments, as the prose and tags that other languages write. */
const withoutXml = (doc: string) =>
  !/^\s*<(?:summary|inheritdoc|remarks|param|returns)\b/.test(doc)
    ? doc
    : doc
        .replace(/<(?:see|seealso|paramref|typeparamref)\s+\w+="(?:\w:)?([^"]*)"\s*\/>/g, "$1")
        .replace(/<(param|typeparam|exception)\s+\w+="([^"]*)"\s*>\s*/g, "@$1 $2 ")
        .replace(/<(returns|remarks|value|example|inheritdoc)\b[^<>]*>\s*/g, "@$1 ")
        .replace(/<\/?c>/g, "`")
        .replace(/^[ \t]*<\/?\w[^<>]*>[ \t]*(?:\n|$)|<\/?\w[^<>]*>/gm, "")
        .replace(/&(lt|gt|amp);/g, (_, name: string) => ({ lt: "<", gt: ">" })[name] ?? "&")
        .trim();

/** Tags such as `@param` stay, and so does the relative indentation of examples. */
export function cleanDoc(raw: string): string {
  if (!raw) return "";
  const lines = linesOf(raw.replace(/\r\n?/g, "\n").trim()).map((line) => line.trimEnd());
  return withoutXml(lines.join("\n").trim());
}

/** The first sentence of a cleaned doc, on one line. Empty if the doc has only tags. */
export function docSummary(doc: string): string {
  const prose = doc.replace(/^[@\\](?:brief|summary|description)\s+/, "").split(/\n\n|(?:^|\n)[@\\]\w/, 1)[0]!;
  return prose.replace(/\s+/g, " ").split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e)\.) (?=[A-Z])/, 1)[0]!;
}
