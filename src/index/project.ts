import type { SourceFile } from "../native/facts/index.ts";
import type { NameRole } from "./name-table.ts";

/** A workspace at one moment, as far as resolution may see it. Paths are relative to the root and use `/`. */
export interface Project {
  /** Absolute. Only for reading the absolute paths that some manifests hold. */
  readonly root: string;
  /** Every file that the walk found, source or not, sorted. */
  readonly paths: readonly string[];
  has(path: string): boolean;
  /** That of the file's language, without loading it. */
  familyAt(path: string): string | undefined;
  /** Undefined unless the file is source and was parsed. */
  source(path: string): SourceFile | undefined;
  /** The files directly in a folder; the root is `""`. */
  filesIn(folder: string): readonly string[];
  /** Whether any file lies at any depth in the folder. */
  hasFolder(folder: string): boolean;
  /** The files with this last path segment. */
  filesNamed(basename: string): readonly string[];
  /** A superset, in path order, of the files for which `declarations(name)` is not empty. */
  filesDeclaring(name: string): readonly SourceFile[];
  /** A superset, in path order, of the files in which the name is used or defined. */
  filesMentioning(name: string): readonly SourceFile[];
  /** As those two, without loading the files. */
  pathsWith(name: string, role: NameRole): readonly string[];
  /**
   * A settings file, which may be one that the walk leaves out, read once per `parse`.
   * Undefined if it is missing, or if `parse` throws, which also leaves a note.
   */
  manifest<Content>(path: string, parse: (text: string, path: string) => Content): Content | undefined;
  /** Tells the user of something that makes answers less complete. */
  note(text: string): void;
}
