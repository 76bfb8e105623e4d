// An analysis as lines for the model: file by file, members indented under their types.
import { shorten } from "../../analysis/describe.ts";
import type { ClassRow, ImportRow, Structure, SymbolRow } from "../../analysis/structure.ts";
import type { CaptureRow } from "../../search/captures.ts";
import { docHint, linesOf, showCapture } from "./matches.ts";
import { firstFew } from "./notes.ts";

export interface TextRow {
  file: string;
  text: string;
}

const MAX_SIGNATURE = 200;
const MAX_LIST = 400;

function showSymbol(row: SymbolRow, shownName = row.qualifiedName ?? row.name): string {
  const { signature, visibility = "public" } = row;
  const mark = visibility === "public" || signature.includes(visibility) ? "" : ` [${visibility}]`;
  const label = signature.includes(shownName) ? "" : `${shownName}: `;
  return `${linesOf(row)} ${label}${shorten(signature, MAX_SIGNATURE)}${mark}${docHint(row.doc)}`;
}

function showClass(row: ClassRow): string[] {
  const fields = row.fields.map(({ name }) => name).join(", ");
  return [
    showSymbol(row),
    ...(fields ? [` fields: ${shorten(fields, MAX_LIST)}`] : []),
    ...row.methods.map(
      (method) => ` ${method.file === row.file ? "" : `${method.file}:`}${showSymbol(method, method.name)}`,
    ),
  ];
}

function showImport({ line, path, names, resolved = [] }: ImportRow): string {
  const bound = names.filter((name) => !path.endsWith(name)).join(", ");
  const target = resolved.length > 0 ? ` → ${firstFew(resolved)}` : "";
  return `${line} import ${shorten(path, MAX_SIGNATURE)}${bound && ` (${shorten(bound, MAX_LIST)})`}${target}`;
}

export function textRows(structure: Structure, captures: Record<string, CaptureRow[]> = {}): TextRow[] {
  const at = ({ file, line }: { file: string; line: number }, texts: string[]) => ({ file, line, texts });
  return [
    ...structure.imports.map((row) => at(row, [showImport(row)])),
    ...structure.classes.map((row) => at(row, showClass(row))),
    ...structure.functions.map((row) => at(row, [showSymbol(row)])),
    ...Object.values(captures).flatMap((rows) => rows.map((row) => at(row, [showCapture(row)]))),
  ]
    .sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1))
    .flatMap(({ file, texts }) => texts.map((text) => ({ file, text })));
}
