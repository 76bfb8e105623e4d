import { qualifiedName } from "../../analysis/naming.ts";
import { findUnused } from "../../analysis/unused/index.ts";
import { isWithin } from "../../workspace/locate.ts";
import { Inquiry } from "../navigation/inquiry.ts";
import { counted, firstFew } from "../structural/notes.ts";
import { requireLanguage } from "../structural/sources.ts";
import { type Answerer, globTest, underHeadings } from "./view.ts";

export interface UnusedRow {
  file: string;
  line: number;
  endLine: number;
  name: string;
  /** Only where it differs from the name. */
  qualifiedName?: string;
  kind: string;
  /** Public, so other projects may use it. */
  exported: boolean;
}

export const unusedCode: Answerer<UnusedRow> = async ({ context, args, path, displayFor }) => {
  const only = args.language ? requireLanguage(args.language).name : undefined;
  const inquiry = await Inquiry.open(context, { ...args, directory: path });
  const { codebase, deadline, isTest, target } = inquiry;
  const { snapshot } = codebase;
  const display = displayFor(target);
  const fits = globTest(args.glob, target.scope, display);
  const paths = inquiry.files.filter(
    (each) => inquiry.isInScope(each) && fits(each) && (!only || snapshot.summary(each)?.language === only),
  );
  // With files missing from the index, whatever they use would seem unused.
  const isIndexed = snapshot.files.sources.every((each) => snapshot.summary(each));
  const { found, undecided, unread } = findUnused(codebase, isIndexed ? paths : [], isTest, deadline);

  const rows = found.map(({ definition, kind, isPublic }) => {
    const { name, line, endLine } = definition;
    const qualified = qualifiedName(codebase, definition);
    return {
      file: display(definition.file.path),
      line,
      endLine,
      name,
      ...(qualified !== name && { qualifiedName: qualified }),
      kind,
      exported: isPublic,
    };
  });
  const notes = inquiry.notes();
  const { root } = target.workspace;
  if (rows.length > 0 && root !== context.cwd && isWithin(context.cwd, root))
    notes.push(`The workspace is ${context.display(root)}, so uses outside it were not looked for.`);
  const refused = paths.filter((each) => (snapshot.summary(each)?.status ?? "parsed") !== "parsed");
  if (!isIndexed || deadline.wasHit) notes.push(UNFINISHED);
  if (refused.length > 0) notes.push(`Not parsed, so not judged: ${firstFew(refused.map(display))}`);
  if (unread.length > 0) notes.push(`Could not be searched, and may hold uses: ${firstFew(unread.map(display))}`);
  if (undecided > 0) notes.push(`Not judged: ${counted(undecided, "symbol")} that a library or reflection may call.`);
  return { rows, notes };
};

const UNFINISHED = "Nothing can be called unused until all the code has been searched.";

export function unusedText(rows: readonly UnusedRow[], notes: readonly string[]): string {
  if (rows.length === 0) return notes.includes(UNFINISHED) ? "" : "No unused code found.";
  const write = ({ line, endLine, kind, name, qualifiedName = name }: UnusedRow) =>
    ` ${endLine > line ? `${line}-${endLine}` : line} ${kind} ${qualifiedName}`;
  const section = (heading: string, some: UnusedRow[]) =>
    some.length > 0 ? [heading, underHeadings(some, ({ file }) => file, write)] : [];
  return [
    ...section(
      "Unused:",
      rows.filter((row) => !row.exported),
    ),
    ...section(
      "Public exports with no use here (other projects may use them):",
      rows.filter((row) => row.exported),
    ),
  ].join("\n");
}
