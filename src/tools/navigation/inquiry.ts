// What every question to the index starts from, and the notes that it ends with.
import { existsSync } from "node:fs";
import { isAbsolute, posix } from "node:path";
import * as Type from "typebox";
import { blindSpotsFor } from "../../analysis/blind-spots.ts";
import { type Codebase, openCodebase } from "../../analysis/codebase.ts";
import { Deadline } from "../../analysis/deadline.ts";
import { findInDocuments } from "../../analysis/documents.ts";
import { qualifiedName } from "../../analysis/naming.ts";
import { findSymbols, isAtPath, parseSymbol, suggestSymbols, symbolAt } from "../../analysis/symbols.ts";
import { type IsTest, testClassifier } from "../../analysis/test-code.ts";
import { anySource } from "../../index/documents.ts";
import { familyOf, isDocument } from "../../languages/catalog.ts";
import type { Definition } from "../../native/facts/index.ts";
import { didYouMean } from "../../analysis/suggest.ts";
import { existingPath, isWithin, relativePath } from "../../workspace/locate.ts";
import type { Skipped } from "../../workspace/workspace.ts";
import type { Target, ToolContext } from "../framework/context.ts";
import { notesOnSkipped } from "../framework/list.ts";
import { settingsParameters } from "../framework/parameters.ts";
import { SourceLines } from "../framework/source-lines.ts";
import { counted, firstFew } from "../structural/notes.ts";

export const DEFAULT_TIMEOUT_SECONDS = 45;
/** Indexing stops a little early, so that there is time to answer from what it has. */
const SHARE_FOR_INDEXING = 0.9;

export const inquiryParameters = {
  directory: Type.Optional(Type.String({ description: "only results in this folder" })),
  testPath: Type.Optional(Type.Array(Type.String(), { description: "further test files, as .gitignore patterns" })),
  timeout: Type.Optional(Type.Number({ minimum: 0, description: `seconds (default ${DEFAULT_TIMEOUT_SECONDS})` })),
  excludeDirs: settingsParameters.excludeDirs,
  maxFileSize: settingsParameters.maxFileSize,
};
export type InquiryArguments = Type.Static<Type.TObject<typeof inquiryParameters>>;

export class Inquiry {
  readonly codebase: Codebase;
  readonly target: Target;
  readonly deadline: Deadline;
  readonly lines: SourceLines;
  readonly isTest: IsTest;
  /** Every file in the scope, and what the walk left out of it. */
  readonly files: readonly string[];
  readonly skipped: readonly Skipped[];
  readonly #context: ToolContext;

  private constructor(
    context: ToolContext,
    target: Target,
    deadline: Deadline,
    opened: Awaited<ReturnType<typeof openCodebase>>,
    testPath: readonly string[],
  ) {
    this.#context = context;
    this.target = target;
    this.deadline = deadline;
    this.codebase = opened.codebase;
    this.files = opened.files;
    this.skipped = opened.skipped;
    this.lines = new SourceLines(target.workspace.root, context.anchors);
    this.isTest = testClassifier(testPath);
  }

  /** Brings the index up to date, showing progress, within the call's time. */
  static async open(context: ToolContext, args: InquiryArguments): Promise<Inquiry> {
    const { directory, timeout = DEFAULT_TIMEOUT_SECONDS, excludeDirs, maxFileSize, testPath } = args;
    const deadline = new Deadline(Date.now() + timeout * 1000, context.cancel);
    const target = context.open(directory);
    const opened = await openCodebase(target.workspace, {
      scope: target.isFile ? posix.dirname(target.scope).replace(/^\.$/, "") : target.scope,
      excludeDirs,
      maxFileSize,
      cancel: context.cancel,
      deadline: Date.now() + timeout * 1000 * SHARE_FOR_INDEXING,
      onProgress: (done, total) => context.progress(`Indexed ${done} of ${total} files`),
    });
    return new Inquiry(context, target, deadline, opened, target.workspace.settings({ testPath }).testPath);
  }

  display(path: string): string {
    return this.target.display(path);
  }

  isInScope(path: string): boolean {
    const { scope } = this.target;
    return scope === "" || path === scope || path.startsWith(`${scope}/`);
  }

  /** A definition as it can be written to mean just that one. */
  spell(definition: Definition): string {
    return `${this.display(definition.file.path)}:${qualifiedName(this.codebase, definition)}@${definition.line}`;
  }

  /** The root-relative path of a file or folder that exists in the workspace, as the user or an answer writes it. */
  pathOf(written: string): string | undefined {
    const { workspace, scope } = this.target;
    const meanings = [
      this.#context.resolve(written),
      ...(isAbsolute(written) ? [] : [scope, ""].map((base) => posix.join(workspace.root, base, written))),
    ];
    const paths = meanings.filter((each) => existsSync(each)).map((each) => existingPath(each).path);
    const path = paths.find((each) => isWithin(workspace.root, each));
    return path === undefined ? undefined : relativePath(workspace.root, path);
  }

  /** The definitions that a written symbol means, the likeliest first. `path:line` means the one around that line. */
  find(text: string): Definition[] {
    const symbol = this.#parse(text);
    const { snapshot } = this.codebase;
    const line = /^\d+$/.test(symbol.names.join()) ? Number(symbol.names[0]) : undefined;
    if (line === undefined || symbol.path === undefined) return findSymbols(this.codebase, symbol);
    const paths = snapshot.has(symbol.path) ? [symbol.path] : snapshot.filesNamed(posix.basename(symbol.path));
    const files = paths.flatMap((path) => (isAtPath(path, symbol.path!) && anySource(snapshot, path)) || []);
    return files.flatMap((file) => symbolAt(this.codebase, file, line) ?? []);
  }

  /** The keys, headings and tables of that name. `find` gives these only after their file's path. */
  findInDocuments(name: string, admits = (path: string) => this.isInScope(path)): Definition[] {
    const paths = this.files.filter((path) => isDocument(path) && admits(path));
    return findInDocuments(this.codebase, paths, [name.trim()], this.deadline);
  }

  /** Says that `find` found nothing, and what may have been meant. */
  notFound(text: string): string {
    const symbol = this.#parse(text);
    const suggestions = suggestSymbols(this.codebase, symbol).map((each) =>
      typeof each === "string" ? each : this.spell(each),
    );
    const isUsed =
      suggestions.length === 0 && this.codebase.snapshot.pathsWith(symbol.names.at(-1) ?? "", "mentioned").length > 0;
    return `"${text}" not found.${isUsed ? " The name is used here, but not defined in the indexed files." : didYouMean(suggestions)}`;
  }

  #parse(text: string) {
    const symbol = parseSymbol(text);
    return {
      ...symbol,
      path: symbol.path === undefined ? undefined : (this.pathOf(symbol.path) ?? symbol.path) || undefined,
    };
  }

  /**
   * What may make an answer incomplete. `about` are the definitions, or the names that were not found, whose
   * occurrences it rests on. An empty answer is held to a higher standard, as it reads as "there are none".
   */
  notes(about: readonly (Definition | string)[] = [], isEmpty = false): string[] {
    const { snapshot } = this.codebase;
    const display = (path: string) => this.display(path);
    const notes = [...snapshot.notes];
    if (this.deadline.wasHit) notes.push("Time ran out, so this is incomplete. Raise timeout, or ask for less.");
    const unreadable = this.skipped.filter(({ reason }) => reason.startsWith("unreadable"));
    if (about.length === 0) return [...notes, ...notesOnSkipped(unreadable, display)];

    const names = about.map((each) => (typeof each === "string" ? (parseSymbol(each).names.at(-1) ?? "") : each.name));
    const definitions = about.filter((each) => typeof each !== "string");
    const areAllFound = definitions.length === about.length;
    const families = areAllFound ? new Set(definitions.map(({ file }) => familyOf(file.language))) : undefined;
    const { refused, lost, unchecked } = blindSpotsFor(snapshot, [...new Set(names)], families);
    const excluded = areAllFound
      ? unreadable
      : this.skipped.filter(
          ({ file, reason }) => file.endsWith("/") && reason !== "ignored by git" && !file.endsWith("__pycache__/"),
        );
    notes.push(...notesOnSkipped([...refused, ...excluded], display));
    if (lost.length > 0)
      notes.push(
        `Syntax errors hide what the name means at ${firstFew(lost.map(({ file, line }) => `${display(file)}:${line}`))}`,
      );
    if (isEmpty && unchecked > 0) notes.push(`Syntax errors in ${counted(unchecked, "file")} may hide more.`);
    return notes;
  }
}
