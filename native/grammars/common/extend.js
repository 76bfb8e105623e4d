// Tools for changing one part of an upstream rule without restating the rest of it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** The published grammar, in the evaluated form from which its own tables were made, as a base for `grammar()`. */
export function upstream(name) {
  const { package: packageName, folder = "." } = readJson(new URL("../grammars.json", import.meta.url))[name];
  const path = createRequire(import.meta.url).resolve(posix.join(packageName, folder, "src/grammar.json"));
  return { grammar: { reserved: {}, ...readJson(path) } };
}

/** A rule as plain data, which is how upstream's rules arrive. */
const plain = (rule) => JSON.parse(JSON.stringify(seq(rule).members[0]));

/** Puts `replacement` wherever `part` occurs in `rule`. Fails if it occurs nowhere, as after an upstream change. */
export function replace(rule, part, replacement) {
  const wanted = plain(part);
  let found = false;
  const visit = (node) => {
    if (isDeepStrictEqual(node, wanted)) {
      found = true;
      return plain(replacement);
    }
    if (node.members) return { ...node, members: node.members.map(visit) };
    return node.content ? { ...node, content: visit(node.content) } : node;
  };
  const changed = visit(plain(rule));
  if (!found) throw new Error(`The upstream rule has no ${JSON.stringify(wanted)}`);
  return changed;
}

/** Accepts the alternatives wherever `rule` accepts `part`. */
export const allow = (rule, part, ...alternatives) => replace(rule, part, choice(part, ...alternatives));

/** Accepts an optional `addition` after `part`. */
export const allowAfter = (rule, part, addition) => replace(rule, part, seq(part, optional(addition)));

/** Accepts an optional `addition` before `part`. */
export const allowBefore = (rule, part, addition) => replace(rule, part, seq(optional(addition), part));

/** The lists of precedences or conflicts, less the unwanted ones. */
export const without = (lists, ...unwanted) =>
  lists.filter((list) => !unwanted.some((other) => isDeepStrictEqual(list.map(plain), other.map(plain))));
