import * as Type from "typebox";
import type { AnchoredFile } from "../edit/anchors.ts";
import type { LineRange } from "../edit/new-lines.ts";
import { MAX_ANCHORED_BYTES } from "../edit/snapshot.ts";
import { UsageError, UserError, causeOf } from "../errors.ts";
import { MAX_FILE_BYTES, findFile, isSource, loadStructure, readBytes } from "./files/open.ts";
import type { Structure } from "./files/structure.ts";
import { stringEnum } from "./framework/parameters.ts";
import { type Answer, defineTool } from "./framework/tool.ts";

/** Pi's limits. As there, they count the file's own text. */
const MAX_LINES = 2000;
const MAX_BYTES = 50 * 1024;
const OUTLINE_TOKENS = { asked: 6000, appended: 2000 };
/** Of a line that is too long to show whole. */
const PREVIEW_BYTES = 2000;

export interface ReadDetails {
  /** The file is too large for this tool, but not for Pi's own. */
  isTooLarge?: boolean;
  /** The same lines without anchors, for Pi's scripts, which take them for data. */
  plain?: string;
}

interface Reading extends Answer {
  file: string;
  text: string;
  details: ReadDetails;
}

/** Takes lines until the call's limits are reached. */
class Listing {
  readonly rows: string[] = [];
  readonly #file: AnchoredFile;
  #lines = 0;
  #bytes = 0;

  constructor(file: AnchoredFile) {
    this.#file = file;
  }

  /** Gives the last line that it took. */
  add({ first, last }: LineRange): number {
    const { text } = this.#file;
    for (let line = first; line <= last; line++) {
      const bytes = text.endOf(line) - text.startOf(line);
      if (this.#lines >= MAX_LINES || this.#bytes + bytes > MAX_BYTES) return line - 1;
      this.#lines++;
      this.#bytes += bytes + 1;
      this.rows.push(this.#file.row(line));
    }
    return last;
  }
}

/** Without an anchor, which would let an edit replace what nobody has seen. */
function previewOf({ text }: AnchoredFile, line: number): string[] {
  const [start, end] = [text.startOf(line), text.endOf(line)];
  return [
    `${line}|${text.slice(start, start + PREVIEW_BYTES).replace(/\ufffd$/, "")}…`,
    `[Line ${line} has ${end - start} bytes. Use bash to see more of it, and replace to edit it.]`,
  ];
}

function listRange(file: AnchoredFile, offset: number, limit: number | undefined) {
  const { text } = file;
  const total = text.lineCount;
  const first = Math.max(1, Math.floor(offset));
  if (total === 0 && first === 1) return { rows: ["[The file is empty.]"], plain: "", isCut: false };
  if (first > total) throw new UserError(`Offset ${first} is beyond the end of the file (${total} lines).`);
  if (limit !== undefined && limit < 1) throw new UsageError("limit must be at least 1.");
  const wanted = Math.min(total, first + Math.floor(limit ?? total) - 1);
  const listing = new Listing(file);
  const taken = listing.add({ first, last: wanted });
  const last = Math.max(first, taken);
  const more =
    last < total ? [`[Showing lines ${first}-${last} of ${total}. Use offset=${last + 1} to continue.]`] : [];
  const rows = [...(taken < first ? previewOf(file, first) : listing.rows), ...more];
  const own =
    taken < first ? undefined : text.slice(text.startOf(first), more[0] ? text.endOf(last) : text.data.length);
  return { rows, plain: own === undefined ? undefined : [own, ...more].join("\n\n"), isCut: taken < wanted };
}

function listSymbol(file: AnchoredFile, structure: Structure, symbol: string, isBundled: boolean, limit = Infinity) {
  const found = structure.find(symbol);
  const used = isBundled ? found.flatMap((each) => structure.usedBy(each)) : [];
  const listing = new Listing(file);
  const shown: LineRange[] = [];
  for (const lines of [...found, ...used]) {
    const { name, first, last } = lines;
    if (shown.some((each) => each.first <= first && last <= each.last)) continue;
    shown.push(lines);
    const isAsked = found.includes(lines);
    if (found.length > 1 || !isAsked) listing.rows.push(`[${isAsked ? "" : "uses "}${name}]`);
    const taken = listing.add({ first, last: isAsked ? Math.min(last, first + limit - 1) : last });
    if (taken < last) listing.rows.push(`[${name} goes on to line ${last}. Use offset=${taken + 1}, with no symbol.]`);
  }
  if (isBundled && shown.length === found.length) listing.rows.push("[No use of other code in this file was found.]");
  return listing.rows;
}

export default defineTool({
  name: "read",
  description:
    "Read a text file as LINE:HASH|text (LINE:HASH is the line's anchor for edit), or an image. " +
    "Cut at 2000 lines or 50KB; continue with offset.",
  promptSnippet: "Read file contents",
  promptGuidelines: ["Use read to examine files instead of cat or sed."],
  parameters: Type.Object({
    path: Type.String(),
    offset: Type.Optional(Type.Number({ description: "first line, from 1" })),
    limit: Type.Optional(Type.Number({ description: "most lines" })),
    symbol: Type.Optional(Type.String({ description: "only this definition: name, Owner.name or name@line" })),
    map: Type.Optional(Type.Boolean({ description: "add the outline" })),
    bundle: Type.Optional(stringEnum(["local"], { description: "add the same-file code that symbol uses" })),
  }),
  commands: [],
  overridesPi: true,
  singleFile: true,
  defaultMaxTokens: Infinity,

  async run({ path: written, offset, limit, symbol, map, bundle }, context): Promise<Reading> {
    const { path, size } = findFile(context, written);
    const answer = (text: string, details: ReadDetails = {}, notes: string[] = []) => {
      return { file: context.display(path), text, details, notes };
    };
    if (size > MAX_FILE_BYTES) {
      return answer(`${written} has more than ${MAX_FILE_BYTES >> 20} MB. Use bash.`, { isTooLarge: true });
    }
    const file = context.anchors.open(path, readBytes(path, written));
    if (file.text.isBinary) return answer(`[${written} is a binary file of ${size} bytes.]`);

    const notes: string[] = [];
    if (!file.isAnchored) notes.push(`No anchors in a file over ${MAX_ANCHORED_BYTES >> 20} MB; edit it with replace.`);
    if (file.text.encoding === "legacy") notes.push("Not UTF-8: shown as Windows-1252. Edits keep the other bytes.");
    if (symbol && (offset ?? 1) > 1) notes.push("offset has no effect with symbol.");
    if (bundle && !symbol) notes.push("bundle has no effect without symbol.");

    let structure: Structure | undefined;
    const parse = async () => (structure ??= new (await loadStructure()).Structure(path, file.text));
    let listed;
    if (symbol) {
      const parsed = await parse().catch((error) => {
        throw new UserError(`Cannot look for symbols in ${written}: ${causeOf(error)}. Use offset and limit.`);
      });
      listed = { rows: listSymbol(file, parsed, symbol, bundle !== undefined, limit && Math.max(1, limit)) };
    } else listed = listRange(file, offset ?? 1, limit);

    // Later pages follow a first one, which had the outline.
    if (map || (listed.isCut && (offset ?? 1) <= 1 && isSource(path))) {
      try {
        const outline = (await parse()).outline(OUTLINE_TOKENS[map ? "asked" : "appended"]);
        if (outline || map) listed.rows.push(outline ? `\nOutline (read one with symbol):\n${outline}` : "No symbols.");
      } catch (error) {
        notes.push(`No outline: ${causeOf(error)}.`);
      }
    }
    file.isRead = true;
    return answer(listed.rows.join("\n"), { plain: map ? undefined : listed.plain }, notes);
  },

  render: ({ text }) => text,
  failed: ({ details }) => details.isTooLarge === true,
  details: ({ details }) => details,
});
