// What became of each definition in a set of changed files.
import { familyOf } from "../../languages/catalog.ts";
import { type FileVersion, type Written, between, differenceOf, matchDefinitions, takePairs } from "../changes.ts";
import type { ChangedFile } from "./changed-files.ts";

export interface SymbolChange {
  /** A type is `unchanged` if only its members differ. */
  change: "added" | "removed" | "moved" | "renamed" | "changed" | "unchanged";
  /** How its text differs, apart from its place and name. */
  difference?: "signature" | "body" | "doc" | undefined;
  before?: Written | undefined;
  after?: Written | undefined;
  /** The file that has it now, or that had it if it was removed. */
  file: ChangedFile;
}

/** Shorter code than this is often alike by chance. */
const MIN_TELLING_LENGTH = 24;

const ownerName = ({ name, definition }: Written) => name.slice(0, -definition.name.length);
const withoutSignature = ({ code, definition }: Written) => {
  const signature = definition.rawSignature
    .trim()
    .split(/[\r\n]/)
    .at(-1)!
    .trim();
  return code.slice(code.indexOf(signature) + signature.length);
};
const ifTelling = (code: string) => (code.replace(/\s/g, "").length >= MIN_TELLING_LENGTH ? code : undefined);
const sortOf = ({ kind, definition }: Written) => `${familyOf(definition.file.language)} ${kind}`;

/** A definition in another file is the same one if it has its name, and its text, its body or its signature. */
const MOVE_KEYS: ((each: Written) => string | undefined)[] = [
  (each) => each.code,
  (each) => ifTelling(withoutSignature(each)),
  (each) => each.signature,
];

function renameKey(each: Written, fileIndex: number): string | undefined {
  const anonymous = each.code
    .split(/([\w$]+)/)
    .map((word) => (word === each.definition.name ? "\0" : word))
    .join("");
  return ifTelling(anonymous) && `${fileIndex} ${ownerName(each)} ${sortOf(each)} ${anonymous}`;
}

/** By file, then removals in their old order, then the rest in their new order. */
export function symbolChanges(files: readonly ChangedFile[]): SymbolChange[] {
  const removed = new Set<Written>();
  const added = new Set<Written>();
  const fileIndexes = new Map<Written, number>();
  const origins = new Map<Written, { before: Written; change: SymbolChange["change"] }>();
  files.forEach((file, index) => {
    const matched = matchDefinitions(file.before, file.after);
    for (const each of [...matched.removed, ...matched.added]) fileIndexes.set(each, index);
    for (const each of matched.removed) removed.add(each);
    for (const each of matched.added) added.add(each);
    for (const [before, after] of matched.pairs)
      origins.set(after, { before, change: file.oldPath ? "moved" : "changed" });
  });

  const pair = (change: SymbolChange["change"], keyOf: (each: Written) => string | undefined) => {
    for (const [before, after] of takePairs(removed, added, keyOf)) {
      const isSameFile = fileIndexes.get(before) === fileIndexes.get(after);
      origins.set(after, { before, change: change === "moved" && isSameFile ? "changed" : change });
    }
  };
  for (const keyOf of MOVE_KEYS) pair("moved", (each) => keyOf(each) && `${each.name} ${sortOf(each)} ${keyOf(each)}`);
  // A type's own text says little without its members, which would have to follow it.
  const holders = new Set([...removed, ...added].map(({ within }) => within));
  pair("renamed", (each) => (holders.has(each) ? undefined : renameKey(each, fileIndexes.get(each)!)));

  return files.flatMap((file): SymbolChange[] => [
    ...(file.before?.definitions ?? []).flatMap((before) =>
      removed.has(before) ? { change: "removed" as const, before, file } : [],
    ),
    ...(file.after?.definitions ?? []).flatMap((after): SymbolChange => {
      const origin = origins.get(after);
      if (!origin) return { change: "added", after, file };
      const difference = origin.change === "renamed" ? undefined : differenceOf(origin.before, after);
      const change = origin.change === "changed" && !difference ? "unchanged" : origin.change;
      return { change, difference, before: origin.before, after, file };
    }),
  ]);
}

/** Whether the imports or the statements between the definitions differ. */
export function hasTopLevelChange({ before, after }: ChangedFile): boolean {
  const outside = (version: FileVersion) =>
    between(
      version,
      version.definitions.map(({ definition }) => definition),
      { start: 0, end: version.text.bytes.length },
    );
  return before !== undefined && after !== undefined && outside(before) !== outside(after);
}
