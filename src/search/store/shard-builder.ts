import { posix } from "node:path";
import { crc32 } from "node:zlib";
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import { SYMBOL_KINDS } from "../../native/vocabulary.ts";
import { cached } from "../../resolve/memo.ts";
import type { SourceText } from "../../workspace/source-text.ts";
import { type Chunk, chunkFile, contentKeyOf, textOfChunk, writtenName } from "../chunks.ts";
import { isSearchable, traitsOf, writtenKind } from "../symbol-traits.ts";
import { foldName, identifiersIn, termsOfIdentifier } from "../terms.ts";
import { MAX_COUNT, Place, Shard, type ShardColumns } from "./shard.ts";

export interface FileToAdd {
  path: string;
  fingerprint: number;
  /** None for a file that is not searched. */
  text?: SourceText;
  facts?: SourceFile | undefined;
  refusal?: string;
}

type Growing = { [Column in keyof ShardColumns]: ShardColumns[Column] extends string[] ? string[] : number[] };

const USED = Flag.called | Flag.type | Flag.imported;

/** Without facts, what is written like a class's name is taken for one. */
function namesUsedIn(text: SourceText | undefined, facts: SourceFile | undefined): Set<string> {
  if (!facts) return new Set(text?.bytes.toString().match(/\b[A-Z][a-z]\w{0,60}/g));
  const names = new Set<string>();
  for (const each of facts.expressions(["name", "member"])) if (each.is(USED)) names.add(each.name);
  return names;
}

export class ShardBuilder {
  byteLength = 0;
  // prettier-ignore
  readonly #rows: Omit<Growing, "firstPostings" | "postingChunks" | "postingCounts"> = {
    paths: [], languages: [], refusals: [], fingerprints: [], sizes: [], fileLengths: [],
    firstChunks: [0], firstSymbols: [0], firstUses: [0],
    chunkFiles: [], chunkSymbols: [], chunkTraits: [], startLines: [], endLines: [], chunkLengths: [], contentKeys: [],
    foldedNames: [], names: [], owners: [], kinds: [], symbolTraits: [], symbolFiles: [], definitions: [], nameHashes: [],
    uses: [], terms: [],
  };
  /** For each term, a chunk and its count in turn. */
  readonly #postings: number[][] = [];
  readonly #postingsOfTerm = cached((term: string) => {
    this.#rows.terms.push(term);
    return this.#postings[this.#postings.push([]) - 1]!;
  });
  readonly #postingsOfIdentifier = cached((identifier: string) =>
    termsOfIdentifier(identifier).map(this.#postingsOfTerm),
  );

  add({ path, fingerprint, text, facts, refusal = "" }: FileToAdd): void {
    const rows = this.#rows;
    const symbols = facts ? this.#addSymbols(facts) : new Map<Definition, number>();
    let length = 0;
    for (const chunk of text ? chunkFile(text, facts) : []) length += this.#addChunk(path, text!, chunk, symbols);
    for (const name of namesUsedIn(text, facts)) rows.uses.push(crc32(name));

    rows.paths.push(path);
    rows.languages.push(facts?.language ?? "");
    rows.refusals.push(refusal);
    rows.fingerprints.push(fingerprint);
    // An empty file counts as a byte, so that a shard of such files can be found dead.
    rows.sizes.push(text?.bytes.length || 1);
    rows.fileLengths.push(length);
    rows.firstChunks.push(rows.chunkFiles.length);
    rows.firstSymbols.push(rows.names.length);
    rows.firstUses.push(rows.uses.length);
    this.byteLength += rows.sizes.at(-1)!;
  }

  #addSymbols(facts: SourceFile): Map<Definition, number> {
    const rows = this.#rows;
    const symbols = new Map<Definition, number>();
    const variables = new Set<string>();
    for (const definition of facts.definitions.filter(isSearchable).sort((a, b) => a.nameStart - b.nameStart)) {
      const { name } = definition;
      const written = writtenName(definition);
      // Every further assignment to a variable is the same variable.
      if (definition.isVariable && variables.size === variables.add(written).size) continue;
      symbols.set(definition, rows.names.length);
      rows.names.push(name);
      rows.foldedNames.push(foldName(name));
      rows.owners.push(written.slice(0, -name.length - 1));
      rows.kinds.push(SYMBOL_KINDS.indexOf(writtenKind(definition)));
      rows.symbolTraits.push(traitsOf(definition));
      rows.symbolFiles.push(rows.paths.length);
      rows.definitions.push(definition.id);
      rows.nameHashes.push(crc32(name));
    }
    return symbols;
  }

  #addChunk(path: string, text: SourceText, chunk: Chunk, symbols: ReadonlyMap<Definition, number>): number {
    const rows = this.#rows;
    const { definition } = chunk;
    const content = textOfChunk(text, chunk);
    const length = this.#post(content);
    if (definition) this.#post(definition.name, Place.name);
    if (rows.chunkFiles.length === rows.firstChunks.at(-1)) {
      const { dir, name } = posix.parse(path);
      this.#post(name.replaceAll("-", "_"), Place.fileName);
      this.#post(dir.replaceAll("-", "_"), Place.folder);
    }
    let named = definition;
    while (named && !symbols.has(named)) named = named.parent;
    rows.chunkFiles.push(rows.paths.length);
    rows.chunkSymbols.push(named ? symbols.get(named)! : -1);
    rows.chunkTraits.push(definition ? traitsOf(definition) : 0);
    rows.startLines.push(chunk.startLine);
    rows.endLines.push(chunk.endLine);
    rows.chunkLengths.push(length);
    rows.contentKeys.push(contentKeyOf(path, chunk.name, content));
    return length;
  }

  /** Counts the terms of a text for the chunk that is being added, or with `place` marks them. Gives their number. */
  #post(text: string, place = 0): number {
    const chunk = this.#rows.chunkFiles.length;
    let length = 0;
    for (const identifier of identifiersIn(text)) {
      for (const postings of this.#postingsOfIdentifier(identifier)) {
        if (postings.length === 0 || postings[postings.length - 2] !== chunk) postings.push(chunk, 0);
        const last = postings.length - 1;
        if (place) postings[last]! |= place;
        else if (postings[last]! < MAX_COUNT) postings[last]!++;
        length++;
      }
    }
    return length;
  }

  #invertedIndex() {
    const { terms } = this.#rows;
    const order = terms.map((_, index) => index).sort((a, b) => (terms[a]! < terms[b]! ? -1 : 1));
    const total = this.#postings.reduce((sum, { length }) => sum + length / 2, 0);
    const firstPostings = new Int32Array(terms.length + 1);
    const [postingChunks, postingCounts] = [new Int32Array(total), new Uint8Array(total)];
    let next = 0;
    order.forEach((term, place) => {
      const postings = this.#postings[term]!;
      for (let at = 0; at < postings.length; at += 2, next++) {
        postingChunks[next] = postings[at]!;
        postingCounts[next] = postings[at + 1]!;
      }
      firstPostings[place + 1] = next;
    });
    return { terms: order.map((term) => terms[term]!), firstPostings, postingChunks, postingCounts };
  }

  finish(): Shard {
    const rows = this.#rows;
    const packed = <Column extends keyof typeof rows, Packed>(
      type: new (values: number[]) => Packed,
      names: Column[],
    ) => Object.fromEntries(names.map((name) => [name, new type(rows[name] as number[])])) as Record<Column, Packed>;
    return new Shard({
      ...rows,
      ...packed(Float64Array, ["fingerprints", "contentKeys"]),
      ...packed(Uint8Array, ["chunkTraits", "kinds", "symbolTraits"]),
      ...packed(Int32Array, ["sizes", "fileLengths", "firstChunks", "firstSymbols", "firstUses", "uses"]),
      ...packed(Int32Array, ["chunkFiles", "chunkSymbols", "startLines", "endLines", "chunkLengths"]),
      ...packed(Int32Array, ["symbolFiles", "definitions", "nameHashes"]),
      ...this.#invertedIndex(),
    });
  }
}
