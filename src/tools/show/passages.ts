// From a target as it is written to the lines that it means.
import { existsSync, statSync } from "node:fs";
import { lastClauseOf } from "../../analysis/identity.ts";
import { UserError } from "../../errors.ts";
import type { Definition } from "../../native/facts/index.ts";
import type { ToolContext } from "../framework/context.ts";
import { SourceLines } from "../framework/source-lines.ts";
import type { Inquiry } from "../navigation/inquiry.ts";
import { fileNotFound, filesAt, looksLikePath } from "../navigation/paths.ts";

export interface Passage {
  target: string;
  lines: SourceLines;
  /** Relative to the root of `lines`, and as the answer spells it. */
  path: string;
  file: string;
  first: number;
  last: number;
  kind: "file" | "range" | Definition;
}

/** `file:10-40`, `file:10-` to the end, `file:10`, or as links have them, `file#L10-L40`. */
const RANGE = /^(.+?)(?::|#(?=L))L?(\d+)(?:(-|\.\.)L?(\d*))?$/;
/** Shown on either side of a line that lies in no symbol. */
const LINES_AROUND = 5;

interface Written {
  path: string;
  range?: [first: number, last: number];
  line?: number;
}

function parse(target: string): Written {
  const [, path, first, dash, last] = RANGE.exec(target) ?? [];
  if (path === undefined) return { path: target };
  const line = Number(first);
  return dash ? { path, range: [line, last ? Number(last) : Infinity] } : { path, line };
}

function ofFile(
  place: Pick<Passage, "target" | "lines" | "path" | "file">,
  { range, line }: Omit<Written, "path">,
): Passage {
  const text = place.lines.fileAt(place.path);
  if (text.isBinary) throw new UserError(`${place.file} is a binary file.`);
  const { lineCount } = text;
  if (!range && line === undefined) return { ...place, first: 1, last: lineCount, kind: "file" };
  const [first, last] = range ?? [Math.max(1, line! - LINES_AROUND), line! + LINES_AROUND];
  if (first < 1 || last < first)
    throw new UserError(`${place.target} is no range: lines count from 1, and the lower comes first.`);
  if ((line ?? first) > lineCount) throw new UserError(`${place.file} has only ${lineCount} lines.`);
  return { ...place, first, last: Math.min(last, lineCount), kind: "range" };
}

/** A file or range at its very path, which needs no index and may be one that the index leaves out. */
export function plainPassage(context: ToolContext, target: string, takesLine = false): Passage | undefined {
  const isFile = (path: string) => existsSync(context.resolve(path)) && statSync(context.resolve(path)).isFile();
  const written = isFile(target) ? { path: target } : parse(target);
  if ((written.line !== undefined && !takesLine) || !isFile(written.path)) return undefined;
  const { workspace, scope, display } = context.open(written.path);
  return ofFile(
    { target, lines: new SourceLines(workspace.root, context.anchors), path: scope, file: display(scope) },
    written,
  );
}

/** A script without an extension does not answer for a symbol of its name. */
export const isSurelyFile = (target: string) => /[./\\]/.test(target);

/** Throws if there is none. */
export function indexedPassages(inquiry: Inquiry, context: ToolContext, target: string): Passage[] {
  const { lines } = inquiry;
  const written = parse(target);
  const place = (path: string) => ({ target, lines, path, file: inquiry.display(path) });
  const symbols = written.range ? [] : inquiry.find(target);
  const ofSymbol = (each: Definition) => ({
    ...place(each.file.path),
    first: each.startLine,
    last: lastClauseOf(inquiry.codebase, each).endLine,
    kind: each,
  });
  if (symbols.length > 0) return symbols.map(ofSymbol);
  const plain = plainPassage(context, target, true);
  const files = plain ? [plain] : filesAt(inquiry, written.path).map((path) => ofFile(place(path), written));
  if (files.length > 0) return files;
  const documented = inquiry.findInDocuments(target);
  if (documented.length > 0) return documented.map(ofSymbol);
  const folder = /[\\/]|^\.$/.test(target) && inquiry.pathOf(target) !== undefined;
  if (folder) throw new UserError(`${target} is a folder. Name a file or a symbol in it.`);
  const isPath = written.path !== target || looksLikePath(inquiry, target);
  throw new UserError(isPath ? fileNotFound(inquiry, written.path) : inquiry.notFound(target));
}
