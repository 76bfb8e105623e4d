import { statSync } from "node:fs";
import * as Type from "typebox";
import type { AnchoredFile } from "../edit/anchors.ts";
import { destinationOf, placeOf } from "../edit/file-path.ts";
import { followLines } from "../edit/follow-lines.ts";
import { linesIn } from "../edit/new-lines.ts";
import { withoutListing } from "../edit/pasted-prefixes.ts";
import { MAX_ANCHORED_BYTES } from "../edit/snapshot.ts";
import { TextFile } from "../edit/text-file.ts";
import { writeFiles } from "../edit/write-files.ts";
import { UserError, causeOf } from "../errors.ts";
import { clippedRow, isSource, loadStructure } from "./files/open.ts";
import type { ToolContext } from "./framework/context.ts";
import { defineTool } from "./framework/tool.ts";
import { counted } from "./structural/notes.ts";

/** The model knows what it wrote, so the start of a line is enough, and a long file is not repeated. */
const WIDTH = 80;
const MAX_ROWS = 120;

function destination(context: ToolContext, written: string): string {
  let path;
  try {
    path = destinationOf(placeOf(written, context.cwd));
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory() || /\/$/.test(written)) throw new Error("it is a folder");
    if (stats && !stats.isFile()) throw new Error("it is not a regular file");
  } catch (error) {
    const isUnderFile = (error as NodeJS.ErrnoException).code === "ENOTDIR";
    throw new UserError(`Cannot write ${written}: ${isUnderFile ? "one of its folders is a file" : causeOf(error)}.`);
  }
  return context.confined(path, written);
}

/** What `read` did not show of the old file, and the new one lacks. */
function formLost(before: TextFile, after: TextFile): string[] {
  const hasMark = (text: TextFile) => text.encoding === "utf-8" && text.bytes.length > text.data.length;
  return [
    ...(before.encoding === "utf-8" ? [] : [before.encoding === "legacy" ? "a legacy encoding" : "UTF-16"]),
    ...(hasMark(before) && !hasMark(after) ? ["a byte order mark"] : []),
    ...(before.endingOf(1) === "\r\n" && after.endingOf(1) === "\n" ? ["CRLF line endings"] : []),
  ];
}

function rowsOf(file: AnchoredFile): string[] {
  if (!file.isAnchored || file.text.isBinary) return [];
  const { lineCount } = file.text;
  const rows = linesIn({ first: 1, last: Math.min(lineCount, MAX_ROWS) }).map((line) => clippedRow(file, line, WIDTH));
  return lineCount > MAX_ROWS ? [...rows, `[For the other anchors, read with offset=${MAX_ROWS + 1}.]`] : rows;
}

export default defineTool({
  name: "write",
  description: "Create or overwrite a file, and its folders. Returns anchors.",
  promptSnippet: "Create or overwrite files",
  promptGuidelines: ["Use write only for new files or complete rewrites."],
  parameters: Type.Object({ path: Type.String(), content: Type.String() }),
  commands: [],
  overridesPi: true,
  changesFiles: true,
  singleFile: true,
  defaultMaxTokens: Infinity,

  async run({ path: written, content }, context) {
    const path = destination(context, written);
    const { anchors } = context;
    const notes: string[] = [];
    const { file, before, map } = anchors.store.exclusively("edits", () => {
      const earlier = anchors.read(path);
      const before = earlier?.text;
      const cleaned = withoutListing(content, earlier?.snapshot);
      if (cleaned !== content) notes.push("Left out the LINE:HASH| prefixes that the content had.");
      const after = new TextFile(Buffer.from(cleaned));
      context.beginChanges();
      writeFiles([{ path, before: undefined, after: after.bytes }]);

      const map = before && after.bytes.length <= MAX_ANCHORED_BYTES ? followLines(before, after) : undefined;
      if (map) earlier!.recordEdit(after, map);
      const file = anchors.open(path, after.bytes);
      file.isRead = true;
      anchors.recordWritten([file], earlier ? [] : [path]);
      return { file, before, map };
    });

    const lost = before && !before.isBinary ? formLost(before, file.text) : [];
    if (lost.length > 0) notes.push(`The old file had ${lost.join(" and ")}; write does not keep that, but edit does.`);
    if (isSource(path)) notes.push(...(await loadStructure()).aftermathOf(path, before, file.text, map).notes);
    return { file: context.display(path), lines: file.text.lineCount, rows: rowsOf(file), notes };
  },

  render: ({ file, lines, rows }) => [`Wrote ${file} (${counted(lines, "line")}).`, ...rows].join("\n"),
});
