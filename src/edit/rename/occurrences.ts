// Every place in a file where a word is written, with what the facts and the syntax say of it.
import { languageNamed } from "../../languages/catalog.ts";
import { Planner, queryFor } from "../../languages/queries.ts";
import { extractText } from "../../native/extract.ts";
import type { Definition, Expression, Scope, SourceFile } from "../../native/facts/index.ts";
import type { Capture } from "../../native/slab.ts";
import type { TextFile } from "../text-file.ts";
import { offsetsOf, wordOf } from "./words.ts";

type Surrounding =
  | "comment"
  | "string"
  | "format"
  | "shorthand"
  | "keyword"
  | "name"
  | "unrelated"
  | "ambient"
  | "augmentation"
  | "conditional";

export interface Occurrence {
  file: SourceFile;
  text: TextFile;
  start: number;
  definitions: Definition[];
  expressions: Expression[];
  /** The captures of `_rename.scm` around it, by name. */
  within: Partial<Record<Surrounding, Capture>>;
  /** For the name of a keyword argument, where the callee's is. */
  calleeStart?: number | undefined;
}

/** A fact may start at a mark before its word, such as a quote, `:@` or `@@`. */
const MAX_MARK_BYTES = 2;

const planner = new Planner({
  facts: false,
  queries: (language, grammar) => [queryFor(language, grammar, "_rename")!],
});

function firstFrom(occurrences: readonly Occurrence[], offset: number): number {
  let low = 0;
  for (let high = occurrences.length; low < high;) {
    const middle = (low + high) >> 1;
    if (occurrences[middle]!.start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** In order. `text` must be what the facts were made from. */
export function occurrencesIn(file: SourceFile, text: TextFile, word: string, family: string): Occurrence[] {
  // `$` is a letter in Java, and starts a template in the rest of its family.
  const found = offsetsOf(text.data, word, family === "java" ? file.language : family).map((start): Occurrence => ({
    file,
    text,
    start,
    definitions: [],
    expressions: [],
    within: {},
  }));
  if (found.length === 0) return found;

  const at = (offset: number) => {
    const next = found[firstFrom(found, offset)];
    return next && next.start - offset <= MAX_MARK_BYTES ? next : undefined;
  };
  const isOurs = ({ name }: { name: string }) => name.includes(word) && wordOf(name) === word;
  for (const each of file.definitions.filter(isOurs)) at(each.nameStart)?.definitions.push(each);
  for (const each of file.expressions(["name", "member"]).filter(isOurs)) at(each.start)?.expressions.push(each);

  const captures = extractText(planner.planFor(languageNamed(file.slab.language)!, file.path), text.bytes).captures();
  const callees = new Map(captures.flatMap(({ name, match, start }) => (name === "callee" ? [[match, start]] : [])));
  for (const capture of captures) {
    if (capture.name === "callee" || capture.name.startsWith("_")) continue;
    for (let index = firstFrom(found, capture.start); (found[index]?.start ?? Infinity) < capture.end; index++) {
      found[index]!.within[capture.name as Surrounding] = capture;
      if (capture.name === "keyword") found[index]!.calleeStart = callees.get(capture.match);
    }
  }
  return found;
}

/** The text of its line before and after a word. */
export function textAround({ text, start }: Occurrence, word: string): [before: string, after: string] {
  const reach = 200;
  const line = text.lineAt(start);
  const end = start + Buffer.byteLength(word);
  return [
    text.slice(Math.max(text.startOf(line), start - reach), start),
    text.slice(end, Math.min(text.endOf(line), end + reach)),
  ];
}

export function scopeAt(file: SourceFile, offset: number): Scope {
  let innermost = file.top;
  for (const { scope, body } of file.definitions) {
    for (const each of body ? [scope, body] : [scope])
      if (each.start <= offset && offset < each.end && each.start >= innermost.start && each.end <= innermost.end)
        innermost = each;
  }
  return innermost;
}
