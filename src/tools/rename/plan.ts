// A rename as the `edit` tool and the `rename` command ask for it.
import { join } from "node:path";
import { kindOf, qualifiedName } from "../../analysis/naming.ts";
import { referencesTo } from "../../analysis/references.ts";
import { parseSymbol } from "../../analysis/symbols.ts";
import type { SplicedFile } from "../../edit/commit.ts";
import { planRename } from "../../edit/rename/plan.ts";
import { wordOf } from "../../edit/rename/words.ts";
import type { TextFile } from "../../edit/text-file.ts";
import { UserError } from "../../errors.ts";
import type { Definition } from "../../native/facts/index.ts";
import type { ToolContext } from "../framework/context.ts";
import { notesOnSkipped } from "../framework/list.ts";
import { type ShownLine, formatLine } from "../framework/source-lines.ts";
import { Inquiry, type InquiryArguments } from "../navigation/inquiry.ts";
import { counted, firstFew } from "../structural/notes.ts";

export interface RenameRequest extends InquiryArguments {
  symbol: string;
  newName: string;
  /** A file that defines or uses the symbol. It picks the workspace, and among namesakes. */
  path?: string | undefined;
}

export interface PlannedFile extends SplicedFile {
  /** The path for answers. */
  shown: string;
  after: TextFile;
  moveTo?: { path: string; shown: string } | undefined;
}

export interface PlannedRename {
  files: PlannedFile[];
  /** What is renamed and in how many places, to follow "Renamed" or "Would rename". */
  subject: string;
  leftAlone: (ShownLine & { file: string; reason: string })[];
  /** For after the write: the subject, and the first of the places that were left alone. */
  summary: string;
  notes: string[];
}

const MOST_LISTED = 30;

/** The parameter or local variable in `function.name`, which are no symbols elsewhere. */
function localsNamed(inquiry: Inquiry, text: string): Definition[] {
  const { path, names, line } = parseSymbol(text);
  if (names.length < 2) return [];
  const owners = inquiry.find(`${path ? `${path}:` : ""}${names.slice(0, -1).join(".")}`);
  const isMeant = (each: Definition) =>
    each.isVariable && !each.hasOwner && each.name === names.at(-1) && (line === undefined || each.line === line);
  return owners.flatMap((owner) => owner.file.definitions.filter((each) => each.parent === owner && isMeant(each)));
}

/** The namesakes that a file defines, or else those that its uses of the name mean. */
function meantIn(inquiry: Inquiry, path: string, found: readonly Definition[]): readonly Definition[] {
  const own = found.filter(({ file }) => file.path === path);
  const used = () =>
    found.filter((each) =>
      referencesTo(inquiry.codebase, each, inquiry.deadline).some(
        ({ file, confidence }) => file.path === path && confidence === "resolved",
      ),
    );
  const picked = own.length > 0 ? own : used();
  return picked.length > 0 ? picked : found;
}

function candidatesFor(inquiry: Inquiry, { symbol, path }: RenameRequest): readonly Definition[] {
  const { path: writtenPath, names } = parseSymbol(symbol);
  const hint = path === undefined || writtenPath !== undefined ? undefined : inquiry.pathOf(path);
  const ways = [
    () => inquiry.find(symbol).filter(({ file }) => path !== undefined || inquiry.isInScope(file.path)),
    () => localsNamed(inquiry, symbol),
    () => (hint ? inquiry.find(`${hint}:${symbol}`) : []),
  ];
  const found = ways.reduce<Definition[]>((some, way) => (some.length > 0 ? some : way()), []);
  if (found.length === 0) throw new UserError(inquiry.notFound(symbol));
  const [written = "", first] = [names.at(-1), found[0]!];
  if (!/^\d+$/.test(written) && wordOf(parseSymbol(first.name).names.at(-1) ?? "") !== wordOf(written))
    throw new UserError(
      `${written} is only another name for ${inquiry.spell(first)}. Rename that, or edit the import.`,
    );
  return hint && found.length > 1 ? meantIn(inquiry, hint, found) : found;
}

export function leftAloneLines(rows: PlannedRename["leftAlone"]): string[] {
  return rows.flatMap((row, index) => [
    ...(row.file === rows[index - 1]?.file ? [] : [row.file]),
    `  ${formatLine(row)}  [${row.reason}]`,
  ]);
}

export const leftAloneHeading = (count: number) => `Check ${counted(count, "place")} that may depend on the old name:`;

/** Writes nothing. Throws a UserError if the symbol is unknown or ambiguous, or the rename would break the code. */
export async function planRenameFor(context: ToolContext, request: RenameRequest): Promise<PlannedRename> {
  const inquiry = await Inquiry.open(context, { ...request, directory: request.directory ?? request.path });
  const { codebase, deadline } = inquiry;
  const display = (path: string) => inquiry.display(path);
  const [target, ...others] = candidatesFor(inquiry, request) as [Definition, ...Definition[]];
  const ambiguous = () =>
    new UserError(
      `"${request.symbol}" fits ${others.length + 1} definitions. Name one:\n` +
        [target, ...others]
          .slice(0, MOST_LISTED)
          .map((each) => inquiry.spell(each))
          .join("\n"),
    );
  // Namesakes are one choice if they would be renamed together.
  const plan = planRename(codebase, target, request.newName, {
    deadline,
    display,
    onGroup(group) {
      if (others.some((each) => !group.has(each))) throw ambiguous();
    },
  });

  const absolute = (path: string) => join(codebase.snapshot.root, path);
  const files = plan.files.map(({ path, before, after, splices, newPath }) => ({
    path: absolute(path),
    shown: display(path),
    before,
    after,
    splices,
    moveTo: newPath === undefined ? undefined : { path: absolute(newPath), shown: display(newPath) },
  }));
  const name = qualifiedName(codebase, target);
  const along = new Set(
    plan.definitions
      .filter((each) => !target.hasMembers && (each.isCallable || each.kind === "field"))
      .map((each) => qualifiedName(codebase, each)),
  );
  along.delete(name);
  const places = files.reduce((sum, { splices }) => sum + splices.length, 0);
  const subject = [
    `${kindOf(codebase, target)} ${name} to ${request.newName}: ${counted(places, "place")} in ${counted(files.length, "file")}.`,
    ...(along.size > 0 ? [`With it: ${firstFew([...along])}.`] : []),
    ...files.flatMap(({ shown, moveTo }) => (moveTo ? `${shown} becomes ${moveTo.shown}.` : [])),
  ].join(" ");

  const seen = new Set<string>();
  const written = new Set(plan.files.map(({ path }) => path));
  const leftAlone = plan.doubts.flatMap(({ path, text, start, reason }, index) => {
    const line = text.lineAt(start);
    if (seen.size === seen.add(`${line} ${path}`).size) return [];
    // An anchor for a file that is about to change would be of its old text.
    const wantsAnchor = index < MOST_LISTED && !written.has(path);
    return { file: display(path), ...inquiry.lines.site(path, line, start, wantsAnchor), reason };
  });
  const rest = leftAlone.length - MOST_LISTED;
  const summary = [
    `Renamed ${subject}`,
    ...(leftAlone.length > 0 ? [leftAloneHeading(leftAlone.length)] : []),
    ...leftAloneLines(leftAlone.slice(0, MOST_LISTED)),
    ...(rest > 0 ? [`And ${rest} more: grep for ${wordOf(target.name)}.`] : []),
  ].join("\n");

  const isNoteworthy = ({ file, reason }: { file: string; reason: string }) =>
    reason !== "ignored by git" &&
    !/(?:node_modules|__pycache__|dist)\/$/.test(file) &&
    !reason.startsWith("build output");
  const { skipped } = await inquiry.target.workspace.walk({ excludeDirs: request.excludeDirs });
  const notes = [
    ...codebase.snapshot.notes,
    ...notesOnSkipped([...plan.unread, ...skipped.filter(isNoteworthy)], display),
  ];
  if (!plan.isUsed)
    notes.push("No use of it was found. A framework, a computed name or another project may rely on the old name.");
  if (plan.inProse > 0) notes.push(`Comments and prose keep the old name in ${counted(plan.inProse, "place")}.`);
  return { files, subject, leftAlone, summary, notes };
}
