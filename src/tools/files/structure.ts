// What one file's own syntax tells read, edit and write. None of it needs the index.
import { basename, dirname } from "node:path";
import { slabOfBytes } from "../../analysis/changes.ts";
import type { Codebase } from "../../analysis/codebase.ts";
import { partsOf, principalOf } from "../../analysis/identity.ts";
import { qualifiedName } from "../../analysis/naming.ts";
import { mayBreakCallers } from "../../analysis/review/callers.ts";
import { findSymbols, parseSymbol, suggestSymbols } from "../../analysis/symbols.ts";
import type { LineMap } from "../../edit/follow-lines.ts";
import type { LineRange } from "../../edit/new-lines.ts";
import type { TextFile } from "../../edit/text-file.ts";
import { UserError, causeOf } from "../../errors.ts";
import { familyOf, hasReferences, isDocument, languageNamed } from "../../languages/catalog.ts";
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import type { Slab } from "../../native/slab.ts";
import { definitionOf, optionsOf } from "../../resolve/values.ts";
import { didYouMean } from "../../analysis/suggest.ts";
import { fileAlone, outlineRows, outlineText } from "../map/outline-text.ts";
import { firstFew } from "../structural/notes.ts";

/** Parsing more would hold up the next read for seconds. */
const MAX_PARSED_BYTES = 4 << 20;

/** Keywords or `module.exports =` may stand before a definition's range; a typedef's name or a comment after it. */
const BEFORE_DEFINITION = /^\s*(?:(?:\w+|\/\*(?:(?!\*\/).)*\*\/)\s+)*(?:[\w.$]+\s*=\s*)?$/;
const AFTER_DEFINITION = /^(?:\s*\w+;)?[\s;,]*(?:\/\/.*|#.*|-- .*|\/\*(?:(?!\*\/).)*\*\/\s*)?$/;

export interface SymbolLines extends LineRange {
  /** As it can be written to mean just this one. */
  name: string;
  definition: Definition;
}

const holds = (outer: Definition, inner: Definition) => outer.start <= inner.start && inner.end <= outer.end;
const bare = (text: string) => text.replace(/[^!-~]/g, "");

/** Whether another name of the same scope is only something that the definition's own text brings along. */
function isPartOf(definition: Definition, other: Definition): boolean {
  if (other.name === "module.exports") return holds(other, definition);
  // A type with its tag and its enumerators.
  if (familyOf(definition.file.language) === "c" && (definition.hasMembers || definition.kind === "type")) {
    return holds(definition, other) || (other.kind === "type" && holds(other, definition));
  }
  // The `default` of an export, or a field or outer variable that a function sets.
  const isSet = other.isVariable && !definition.isVariable && other.start > definition.nameStart;
  return holds(definition, other) && (other.isAlias || isSet);
}

export class Structure {
  readonly slab: Slab;
  readonly #path: string;
  readonly #text: TextFile;
  #alone: { codebase: Codebase; file: SourceFile } | undefined;

  /** Throws a UserError that says why, if the file cannot be parsed. */
  constructor(path: string, text: TextFile) {
    if (text.bytes.length > MAX_PARSED_BYTES) throw new UserError(`it has more than ${MAX_PARSED_BYTES >> 20} MB`);
    const slab = slabOfBytes(path, text.bytes);
    if (!slab) throw new UserError("there is no grammar for this kind of file");
    if (slab.status !== "parsed") throw new UserError(`it cannot be parsed (${slab.status})`);
    this.slab = slab;
    this.#path = path;
    this.#text = text;
  }

  get #parsed() {
    return (this.#alone ??= fileAlone(dirname(this.#path), basename(this.#path), this.slab)!);
  }

  outline(maxTokens: number): string {
    return outlineText(outlineRows(this.#parsed.codebase, this.#parsed.file), maxTokens);
  }

  /** Whole lines, from the doc comment and the decorators to the end. */
  #linesOf(definition: Definition): SymbolLines {
    const text = this.#text;
    const { startLine, line, rawDoc } = definition;
    let end = definition.end;
    // Some ranges take in the line break that follows them.
    while (end > definition.nameStart + 1 && text.data[end - 1]! <= 0x20) end--;
    // The facts hold a doc's text but not its place. A docstring is within the definition, and fails this test.
    const docStart = startLine - rawDoc.trimEnd().split("\n").length;
    const above = docStart < 1 || !rawDoc ? "" : text.slice(text.startOf(docStart), text.startOf(startLine));
    let first = above && bare(above) === bare(rawDoc) ? docStart : startLine;
    if (first === 1 && first < startLine && text.line(1).startsWith("#!")) first++;
    const name = `${qualifiedName(this.#parsed.codebase, definition)}@${line}`;
    return { first, last: Math.max(line, text.lineAt(end - 1)), name, definition };
  }

  /** In source order. Several for overloads, accessors and reopened classes. Throws if there is none. */
  find(written: string): SymbolLines[] {
    const { codebase, file } = this.#parsed;
    const isKey = isDocument(file.path) && !written.includes(`${file.path}:`);
    const symbol = { ...parseSymbol(isKey ? `${file.path}:${written}` : written), path: file.path };
    const found = findSymbols(codebase, symbol);
    // A function can be named although a method has its name too.
    const exact = found.filter((each) => qualifiedName(codebase, each) === symbol.names.join("."));
    const parts = (exact.length > 0 ? exact : found).flatMap((principal) => {
      const all = partsOf(codebase, principal);
      const atLine = all.filter(({ line }) => line === symbol.line);
      const around = all.filter(({ startLine, endLine }) => startLine <= symbol.line! && symbol.line! <= endLine);
      const bodies = principal.isVariable ? [] : all.filter((each) => !each.is(Flag.declaration));
      return [atLine, around, bodies].find((some) => some.length > 0) ?? principal;
    });
    if (parts.length === 0) {
      const similar = suggestSymbols(codebase, symbol).map((each) =>
        typeof each === "string" ? each : this.#linesOf(each).name,
      );
      const hidden = this.slab.hasSyntaxErrors ? ` A syntax error at line ${this.slab.errorLines[0]} may hide it.` : "";
      throw new UserError(`"${written}" is not defined in this file.${didYouMean(similar)}${hidden}`);
    }
    // A struct and the typedef around it are the same lines.
    const byPlace = new Map(
      parts.map((each) => this.#linesOf(each)).map((each) => [`${each.first}-${each.last}`, each]),
    );
    return [...byPlace.values()].sort((a, b) => a.first - b.first);
  }

  /** The lines that a read of the symbol shows, if they hold nothing else. */
  linesToReplace(written: string): SymbolLines {
    const found = this.find(written);
    if (found.length > 1)
      throw new UserError(`"${written}" may be ${firstFew(found.map(({ name }) => name))}. Name one.`);
    const lines = found[0]!;
    const { definition, first, last } = lines;
    const text = this.#text;
    const { startLine, start, end, scope } = definition;
    const isNeighbour = (each: Definition) =>
      each.name !== "" &&
      each.name !== definition.name &&
      each.kind !== "typeParameter" &&
      each.line >= first &&
      each.line <= last &&
      !isPartOf(definition, each);
    const isAlone =
      BEFORE_DEFINITION.test(text.slice(text.startOf(startLine), start)) &&
      AFTER_DEFINITION.test(text.slice(end, Math.max(end, text.endOf(last)))) &&
      !scope.definitions.some(isNeighbour);
    if (!isAlone) throw new UserError(`${written} shares a line with other code. Use replace or replace_lines.`);
    // Recovery from an error can make a definition swallow those after it.
    const error = this.slab.errorLines.find((line) => line >= first && line <= last);
    if (error)
      throw new UserError(`a syntax error at line ${error} leaves the end of ${written} in doubt. Use anchors.`);
    return lines;
  }

  /** What the old lines had before the definition proper that a new body lacks. */
  droppedBy(body: string, { definition, first }: SymbolLines): string[] {
    const lead = this.#text.slice(this.#text.startOf(first), definition.nameStart);
    const marks = lead.match(/^[ \t]*(?:@[\w.]+|#\[\w+|export\b)/gm) ?? [];
    const dropped = marks.map((mark) => mark.trim()).filter((mark) => !body.includes(mark));
    return first < definition.startLine && !/^\s*(?:\/[/*]|#|=begin|--|@doc)/.test(body)
      ? ["doc comment", ...dropped]
      : dropped;
  }

  /** The definitions and imports of this file that a definition names itself, in source order. */
  usedBy({ definition, first, last }: SymbolLines): SymbolLines[] {
    const { codebase, file } = this.#parsed;
    const resolver = codebase.resolverFor(file);
    if (!resolver) return [];
    const used = new Set<Definition>();
    for (const site of file.expressions(["name", "member", "call", "new"])) {
      if (site.start < definition.start || site.start >= definition.end) continue;
      const isCall = site.kind === "call" || site.kind === "new";
      const meant = isCall
        ? resolver.calls.calleeOf(site).resolved
        : optionsOf(resolver.evaluator.denote(site)).flatMap((each) => definitionOf(each) ?? []);
      const imports = site.kind === "name" ? file.declarations(site.name).filter(({ isAlias }) => isAlias) : [];
      for (const each of meant.length > 0 && meant.every((one) => one.file === file) ? meant : imports) used.add(each);
    }
    return [...used]
      .filter((each) => each.file === file && each.name && each.kind !== "parameter" && each.kind !== "typeParameter")
      .map((each) => this.#linesOf(principalOf(codebase, each)))
      .filter((each) => each.last < first || each.first > last)
      .sort((a, b) => a.first - b.first);
  }
}

export interface Aftermath {
  /** The lines of the syntax errors that the old text did not have. */
  errorLines: number[];
  mayBreakCallers(): boolean;
  notes: string[];
}

/** It follows a write, so it must not throw: the caller would think that nothing was written. */
export function aftermathOf(path: string, before: TextFile | undefined, after: TextFile, map?: LineMap): Aftermath {
  try {
    const now = new Structure(path, after);
    const old =
      before?.bytes.length && before.bytes.length <= MAX_PARSED_BYTES ? new Structure(path, before) : undefined;
    const known = (old?.slab.errorLines ?? []).map((line) => map?.[line] ?? 0);
    const errorLines = now.slab.errorLines.filter((line) => !known.includes(line));
    const hasMoved = known.some((line) => !now.slab.errorLines.includes(line));
    const kind = hasMoved ? "Syntax error (the file had one before, too)" : "New syntax error";
    const notes = errorLines.length > 0 ? [`${kind} at line ${firstFew(errorLines.map(String))}.`] : [];
    const bytes = old &&
      hasReferences(languageNamed(now.slab.language)) && { before: before!.bytes, after: after.bytes };
    return {
      errorLines,
      notes,
      mayBreakCallers: () => !!bytes && mayBreakCallers(dirname(path), basename(path), bytes),
    };
  } catch (error) {
    return {
      errorLines: [],
      mayBreakCallers: () => false,
      notes: [`Syntax and callers not checked: ${causeOf(error)}.`],
    };
  }
}
