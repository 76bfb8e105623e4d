// Which definitions differ between two versions of one file. Needs no index and no git.
import { Snapshot } from "../index/snapshot.ts";
import { factsPlanner } from "../languages/queries.ts";
import { languageOfFile } from "../languages/shebang.ts";
import { extractText } from "../native/extract.ts";
import { type Definition, Flag, type SourceFile } from "../native/facts/index.ts";
import type { Slab } from "../native/slab.ts";
import { SourceText } from "../workspace/source-text.ts";
import { Codebase } from "./codebase.ts";
import { docOf, signatureOf } from "./describe.ts";
import { qualifiedName } from "./naming.ts";
import { type OutlineEntry, outlineOf } from "./outline.ts";

/** A definition in one version. Wherever the same bytes are indexed, `file.definition(definition.id)` is its twin. */
export interface Written {
  definition: Definition;
  /** Qualified, as far as this file alone tells. */
  name: string;
  kind: string;
  /** Without a variable's value. */
  signature: string;
  /** Its text without its members, its indentation and carriage returns. */
  code: string;
  /** The listed definition whose text holds it. */
  within: Written | undefined;
}

export type DefinitionChange =
  | { change: "added"; before?: undefined; after: Written }
  | { change: "removed"; before: Written; after?: undefined }
  /** Only the first of these that applies is given. */
  | { change: "signature" | "body" | "doc"; before: Written; after: Written };

export interface FileVersion {
  file: SourceFile;
  text: SourceText;
  /** In outline order. */
  definitions: Written[];
}

/** What the addon makes of a file's bytes; undefined if it is in no language that we read. */
export function slabOfBytes(path: string, bytes: Buffer): Slab | undefined {
  const language = languageOfFile(path, bytes);
  return language && extractText(factsPlanner.planFor(language, path), bytes);
}

/** Undefined unless the bytes are source that parses. Names come from this file alone, so versions are named alike. */
export function readVersion(root: string, path: string, bytes: Buffer, slab = slabOfBytes(path, bytes)) {
  if (slab?.status !== "parsed") return undefined;
  const codebase = new Codebase(Snapshot.of(root, [path], new Map([[path, slab]])));
  const version: FileVersion = { file: codebase.snapshot.source(path)!, text: new SourceText(bytes), definitions: [] };
  const add = ({ definition, kind, members }: OutlineEntry, parent?: Written) => {
    const inside = members.map((member) => member.definition).filter((each) => holds(definition, each));
    const written: Written = {
      definition,
      name: qualifiedName(codebase, definition),
      kind,
      signature: definition.isVariable ? signatureOf(definition).split(/ ?=(?!>)/, 1)[0]! : signatureOf(definition),
      code:
        definition.isCallable || inside.length === 0
          ? codeOf(version, definition)
          : between(version, inside, definition),
      within: parent && holds(parent.definition, definition) ? parent : undefined,
    };
    version.definitions.push(written);
    for (const member of members) add(member, written);
  };
  for (const entry of outlineOf(codebase, version.file)) add(entry);
  return version;
}

interface Span {
  start: number;
  end: number;
}

const holds = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;

/** Latin-1 keeps bytes apart that are not valid UTF-8. */
function codeOf({ text }: FileVersion, { start, end }: Span): string {
  const margin = /^[ \t]*/.exec(text.bytes.toString("latin1", text.lineAround(start).start, start))![0];
  return text.bytes.toString("latin1", start, end).replace(/\r\n?/g, "\n").replaceAll(`\n${margin}`, "\n");
}

const STRING_OR_FILLER = /("[^"\n]*"|'[^'\n]*')|\/\/.*|#(?![\w[!]).*|\/\*[^]*?(?:\*\/|$)|[\s,;]+/g;

/** The code in `around` that lies outside `spans`, without the comments and separators that come and go with them. */
export function between({ text }: FileVersion, spans: readonly Span[], around: Span): string {
  let code = "";
  let at = around.start;
  for (const { start, end } of [...[...spans].sort((a, b) => a.start - b.start), { start: around.end, end: 0 }]) {
    if (start > at) code += text.bytes.toString("latin1", at, start).replace(STRING_OR_FILLER, "$1");
    at = Math.max(at, end);
  }
  return code;
}

const CALLING_FLAGS = Flag.exported | Flag.static | Flag.public | Flag.protected | Flag.private | Flag.async;

/** The facts cut a very long signature short, but not its list of parameters. */
function contractOf({ definition, signature }: Written): string {
  const written = [signature, ...definition.parameters.map(signatureOf)].join();
  return `${definition.flags & CALLING_FLAGS} ${written.replace(/\s+|,\s*(?=[)\]}>])/g, "").replaceAll("'", '"')}`;
}

/** How one definition differs from what it became, if at all. */
export function differenceOf(before: Written, after: Written): "signature" | "body" | "doc" | undefined {
  if (contractOf(before) !== contractOf(after)) return "signature";
  const [oldDoc, newDoc] = [docOf(before.definition), docOf(after.definition)];
  if (withoutDocstring(before) !== withoutDocstring(after)) return "body";
  return oldDoc === newDoc ? undefined : "doc";
}

function withoutDocstring({ code, definition }: Written): string {
  if (!/^[a-z]{0,2}["']/i.test(definition.rawDoc)) return code;
  return code.replace(/\s*[a-z]{0,2}("""|''')[^]*?\1/i, "");
}

/** Takes out of both sets the pairs that have the same key, in order. An undefined key matches nothing. */
export function takePairs<Item>(olds: Set<Item>, news: Set<Item>, keyOf: (item: Item) => string | undefined) {
  const waiting = new Map<string | undefined, Item[]>();
  for (const item of [...news].reverse()) {
    const key = keyOf(item);
    if (key !== undefined && !waiting.get(key)?.push(item)) waiting.set(key, [item]);
  }
  const pairs: [Item, Item][] = [];
  for (const old of olds) {
    const twin = waiting.get(keyOf(old))?.pop();
    if (twin === undefined) continue;
    pairs.push([old, twin]);
    olds.delete(old);
    news.delete(twin);
  }
  return pairs;
}

/** Tells apart the methods of one name that a type has for different traits. */
function traitOf({ definition: { parent } }: Written): string {
  return parent?.kind === "extension" ? parent.supertypes.map(({ operand }) => operand.path?.at(-1)).join() : "";
}

/** Namesakes, such as overloads, pair up by the most that they have in common. */
const LIKENESSES: ((each: Written) => string)[] = [
  (each) => each.code,
  contractOf,
  (each) => each.code.slice(each.code.indexOf(")")),
  ({ definition }) => `${definition.isCallable} ${definition.is(Flag.declaration)}`,
  () => "",
];

/** Each definition with what it became. Reordering changes nothing. A missing version stands for an empty file. */
export function matchDefinitions(before: FileVersion | undefined, after: FileVersion | undefined) {
  const removed = new Set(before?.definitions);
  const added = new Set(after?.definitions);
  const pairs = LIKENESSES.flatMap((likeness) =>
    takePairs(removed, added, (each) => `${each.name} ${traitOf(each)} ${likeness(each)}`),
  );
  return { pairs, removed, added };
}

/** What was removed, in its old order, then the rest in its new order. A type changes only by its own text. */
export function changedDefinitions(before: FileVersion | undefined, after: FileVersion | undefined) {
  const { pairs, removed } = matchDefinitions(before, after);
  const origins = new Map(pairs.map(([old, current]) => [current, old]));
  const changes: DefinitionChange[] = [...removed].map((old) => ({ change: "removed", before: old }));
  for (const current of after?.definitions ?? []) {
    const old = origins.get(current);
    const change = old && differenceOf(old, current);
    if (!old) changes.push({ change: "added", after: current });
    else if (change) changes.push({ change, before: old, after: current });
  }
  return changes;
}
