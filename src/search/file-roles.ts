// What a file is for, by its path. Someone who asks where a thing is done means the product's own code.
import { cached } from "../resolve/memo.ts";
import type { Part } from "./collection.ts";

export type Role = "product" | "test" | "example" | "prose" | "secondary";

const EXAMPLE = /(?:^|\/)_?(?:examples?|samples?|demos?|bench(?:es|marks?)?|fixtures?)\/|[._-]bench\.\w+$/i;
const PROSE =
  /\.(?:mdx?|markdown|rst|txt|adoc|rdoc)$|(?:^|\/)(?:docs?\/|(?:readme|changelog|changes|licen[cs]e|notice|authors)$)/i;
/** Stubs, data, generated code, other people's code, and what is kept for old callers. */
const SECONDARY =
  /\.(?:d\.[cm]?ts|pyi|json|csv|tsv|po|snap)$|[._](?:pb2?|gen|generated)\.\w+$|(?:^|\/)_?(?:generated|third[_-]?party|compat|legacy|deprecated)\//i;

const roleByPath = cached((path: string): Role => {
  return EXAMPLE.test(path) ? "example" : PROSE.test(path) ? "prose" : SECONDARY.test(path) ? "secondary" : "product";
});

export const roleOf = (part: Part, path: string): Role => (part.isTest(path) ? "test" : roleByPath(path));

const CUES: [Role, RegExp][] = [
  ["test", /\b(?:test(?:s|ed|ing)?|specs?)\b/i],
  ["example", /\b(?:examples?|benchmarks?|demos?)\b/i],
  ["prose", /\b(?:docs|document(?:ation|ed)|readme|changelog)\b/i],
];

export const rolesAskedFor = (query: string): Role[] => CUES.flatMap(([role, cue]) => (cue.test(query) ? role : []));
