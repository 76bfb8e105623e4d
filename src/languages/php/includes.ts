// The file that a `require` or `include` loads, where its path is made of strings, `__DIR__` and `dirname`.
import { posix } from "node:path";
import type { Project } from "../../index/project.ts";
import type { Expression } from "../../native/facts/index.ts";

const TOKEN = /'[^']*'|"[^"$]*"|\w+|[^\s\\]/g;
const MAX_TOKENS = 200;

/** Undefined if some part is known only when the code runs. A path from the workspace's root starts with a NUL. */
function evaluate(text: string, file: string): string | undefined {
  const tokens = text.match(TOKEN) ?? [];
  let next = 0;
  const accept = (token: string) => tokens[next] === token && ++next > 0;

  function concatenation(): string | undefined {
    const parts = [part()];
    while (accept(".")) parts.push(part());
    return parts.includes(undefined) ? undefined : parts.join("");
  }

  function part(): string | undefined {
    const token = tokens[next++] ?? "";
    if (/^['"]./.test(token)) return token.slice(1, -1);
    const word = token.toLowerCase();
    if (word === "__file__" || word === "__dir__") return `\0/${file}${word === "__dir__" ? "/.." : ""}`;
    if (token === "DIRECTORY_SEPARATOR") return "/";
    if (token !== "(" && !accept("(")) return undefined;
    const inner = concatenation();
    const levels = accept(",") ? Number(tokens[next++]) : Number(word === "dirname");
    return accept(")") && inner !== undefined && levels < MAX_TOKENS ? inner + "/..".repeat(levels) : undefined;
  }

  const path = tokens.length > MAX_TOKENS ? undefined : concatenation();
  return next === tokens.length ? path : undefined;
}

/** A relative path is sought beside the file, and then from the root, which stands in for the include path. */
export function includedFile(project: Project, { name, file }: Expression): string | undefined {
  // Facts drop a quote that both starts and ends the text.
  const quote = /['"]/.exec(name)?.[0] ?? "'";
  const path = (evaluate(name, file.path) ?? evaluate(quote + name + quote, file.path))?.replace(/\\+/g, "/");
  if (path === undefined || path.startsWith("/")) return undefined;
  const places = path.startsWith("\0") ? [path.slice(2)] : [posix.join(file.folder, path), path];
  return places.map((each) => posix.normalize(each)).find((each) => project.has(each));
}
