// Cuts a file into the pieces that search ranks. They depend on the file alone, and no line is in two of them.
import { posix } from "node:path";
import { crc32 } from "node:zlib";
import { factsPlanner } from "../languages/queries.ts";
import { languageOfFile } from "../languages/shebang.ts";
import { extractText } from "../native/extract.ts";
import { type Definition, Flag, SourceFile, type SymbolKind } from "../native/facts/index.ts";
import type { SourceText } from "../workspace/source-text.ts";

export interface Chunk {
  /** `Owner.name`, as far as the file itself tells. Empty outside any definition. A long definition's parts share it. */
  name: string;
  /** 1-based and inclusive. A definition's first chunk starts at its doc comment. */
  startLine: number;
  endLine: number;
  /** What the lines are part of. */
  definition: Definition | undefined;
}

/** Longer stretches are cut into equal windows. */
const MAX_LINES = 50;
/** A variable or type alias shorter than this stays with its neighbours. */
const MIN_VALUE_LINES = 4;
const DOC_PROBE_LENGTH = 200;
/** What closes a body says nothing, and neither does a label such as `private:`. */
const ONLY_PUNCTUATION = /^(?:[^\p{L}\p{N}]|\b(?:end|private|protected|public)\b)*$/u;
const MAX_PUNCTUATION_BYTES = 400;

const NEVER_CHUNKS = new Set<SymbolKind>([
  "parameter",
  "typeParameter",
  "assignment",
  "import",
  "alias",
  "wildcard",
  "package",
  "variant",
]);

export const textOfChunk = (text: SourceText, chunk: Pick<Chunk, "startLine" | "endLine">): string =>
  text.bytes.toString("utf8", text.startOfLine(chunk.startLine), text.startOfLine(chunk.endLine + 1));

/** The same wherever a model would read the same. It has 53 bits, which a number holds exactly. */
export const contentKeyOf = (path: string, name: string, content: string) =>
  crc32(content) * 2 ** 21 + (crc32(`${posix.basename(path)}:${name}:${content.length}`) >>> 11);

/** The owners as this file writes them, then the name. The resolver knows more, but needs other files. */
export function writtenName(definition: Definition): string {
  const names: string[] = [];
  for (let each: Definition | undefined = definition; each; each = each.parent) {
    const isOnlyForResolver = each.kind === "object" && (each.is(Flag.hidden) || each.name === "prototype");
    if (each.name && !isOnlyForResolver) names.unshift(each.name);
    let { owner } = each;
    while (owner?.kind === "generic" || owner?.kind === "unwrap") owner = owner.operand;
    const path = owner?.path ?? [];
    names.unshift(...path.filter((name) => !["prototype", "module", "exports"].includes(name)));
  }
  return names.join(".");
}

function deservesChunk(definition: Definition): boolean {
  const { kind, name } = definition;
  if (NEVER_CHUNKS.has(kind) || !(name || kind === "extension")) return false;
  if (!definition.isVariable && kind !== "object" && kind !== "type") return true;
  if (definition.is(Flag.local) || definition.hasOwner) return false;
  return definition.endLine - definition.startLine + 1 >= MIN_VALUE_LINES || (definition.hasDoc && kind !== "field");
}

/** The facts of one file, apart from any index. None if the index leaves its language out, or refuse it. */
export function factsOf(path: string, text: SourceText): SourceFile | undefined {
  const language = languageOfFile(path, text.bytes);
  const slab = language?.family ? extractText(factsPlanner.planFor(language, path), text.bytes) : undefined;
  return slab?.status === "parsed" ? new SourceFile(path, slab) : undefined;
}

/** `facts` are those of the same text. Without them, as for a language that we do not parse, chunks are line windows. */
export function chunkFile(text: SourceText, facts?: SourceFile): Chunk[] {
  const chunks: Chunk[] = [];
  const definitions = (facts?.definitions ?? []).filter(deservesChunk);
  definitions.sort((a, b) => a.start - b.start || b.end - a.end || Number(a.isVariable) - Number(b.isVariable));
  const { lineCount } = text;
  let nextDefinition = 0;
  let nextLine = 1;

  const isBlank = (line: number) => !textOfChunk(text, { startLine: line, endLine: line }).trim();

  function addLinesUpTo(end: number, definition: Definition | undefined): void {
    let [first, last] = [nextLine, Math.min(end, lineCount)];
    nextLine = Math.max(nextLine, end + 1);
    while (first <= last && isBlank(first)) first++;
    while (first <= last && isBlank(last)) last--;
    if (first > last) return;
    const isShort = text.startOfLine(last + 1) - text.startOfLine(first) < MAX_PUNCTUATION_BYTES;
    if (isShort && ONLY_PUNCTUATION.test(textOfChunk(text, { startLine: first, endLine: last }))) return;
    const name = definition ? writtenName(definition) : "";
    const size = Math.ceil((last - first + 1) / Math.ceil((last - first + 1) / MAX_LINES));
    for (; first <= last; first += size)
      chunks.push({ name, startLine: first, endLine: Math.min(last, first + size - 1), definition });
  }

  function firstLineOf(definition: Definition): number {
    const from = text.startOfLine(nextLine);
    const doc = definition.rawDoc.slice(0, DOC_PROBE_LENGTH);
    const at = doc ? text.bytes.subarray(from, definition.start).lastIndexOf(doc) : -1;
    return at < 0 ? definition.startLine : definition.file.slab.lineAt(from + at);
  }

  function addInside(outer: Definition | undefined): void {
    const last = outer?.endLine ?? lineCount;
    const staysWhole = outer?.isCallable && last - outer.startLine < MAX_LINES;
    for (let inner; (inner = definitions[nextDefinition]) && inner.start < (outer?.end ?? Infinity);) {
      nextDefinition++;
      // Where definitions share a line, the first has it.
      if (staysWhole || inner.line < nextLine || (outer && inner.line <= outer.line)) continue;
      const first = firstLineOf(inner);
      // A line such as `impl Show for Door {` means little without the member that follows it.
      if (outer?.kind !== "extension" || first - nextLine >= MIN_VALUE_LINES) addLinesUpTo(first - 1, outer);
      addInside(inner);
    }
    addLinesUpTo(last, outer);
  }

  addInside(undefined);
  return chunks;
}
