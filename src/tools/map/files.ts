import { posix } from "node:path";
import { languageOfPath } from "../../languages/catalog.ts";
import { notesOnSkipped } from "../framework/list.ts";
import { Inquiry } from "../navigation/inquiry.ts";
import { requireLanguage } from "../structural/sources.ts";
import { type Answerer, globTest, pathInScope, underHeadings } from "./view.ts";

export interface FileRow {
  file: string;
  language?: string;
  /** Only for source files that were parsed. */
  lines?: number;
}

export const listFiles: Answerer<FileRow> = async ({ context, args, path, displayFor }) => {
  const only = args.language ? requireLanguage(args.language).name : undefined;
  const inquiry = await Inquiry.open(context, { ...args, directory: path });
  const { scope } = inquiry.target;
  const display = displayFor(inquiry.target);
  const fits = globTest(args.glob, scope, display);
  const rows = inquiry.files.flatMap((each): FileRow | [] => {
    if (!inquiry.isInScope(each) || pathInScope(each, scope).split("/").length - 1 > (args.depth ?? Infinity))
      return [];
    const summary = inquiry.codebase.snapshot.summary(each);
    const language = summary?.language || languageOfPath(each)?.name;
    const file = display(each);
    if ((only && language !== only) || !fits(each)) return [];
    return { file, ...(language && { language }), ...(summary?.status === "parsed" && { lines: summary.lineCount }) };
  });
  // A folder's own files come before its subfolders', so that each folder has one heading.
  const key = ({ file }: FileRow) => `${posix.dirname(file).replace(/^\.$/, "").replaceAll("/", "\x01")}\0${file}`;
  const sorted = rows.map((row) => ({ row, key: key(row) })).sort((a, b) => (a.key < b.key ? -1 : 1));
  const folders = inquiry.skipped.filter(({ file }) => file.endsWith("/") && !file.endsWith("__pycache__/"));
  return { rows: sorted.map(({ row }) => row), notes: [...inquiry.notes(), ...notesOnSkipped(folders, display)] };
};

export function filesText(rows: readonly FileRow[]): string {
  const write = ({ file, lines }: FileRow) => ` ${posix.basename(file)}${lines === undefined ? "" : ` (${lines})`}`;
  return underHeadings(rows, ({ file }) => `${posix.dirname(file)}/`, write) || "No files.";
}
