import * as Type from "typebox";
import { shorten } from "../analysis/describe.ts";
import type { AnchoredFile } from "../edit/anchors.ts";
import { FIELDS, type EditKind, prepareEditArguments } from "../edit/arguments.ts";
import { type Revision, commit, revise } from "../edit/commit.ts";
import { parseEdits } from "../edit/edits.ts";
import { type FileEdit, Plan } from "../edit/plan.ts";
import { UsageError, UserError, causeOf } from "../errors.ts";
import { Diff, type EditDetails, rowsAround } from "./files/diff-text.ts";
import { findFile, isSource, loadStructure, readBytes } from "./files/open.ts";
import type { Structure } from "./files/structure.ts";
import type { ToolContext } from "./framework/context.ts";
import { type Answer, defineTool } from "./framework/tool.ts";

const FAULTS_SHOWN = 20;

export interface EditAnswer extends Answer {
  isWritten: boolean;
  text: string;
  details?: EditDetails;
}

type Structures = Awaited<ReturnType<typeof loadStructure>>;

function planFor(file: AnchoredFile, edits: FileEdit[], structures: Structures | undefined): Plan {
  let structure: Structure | undefined;
  const notes: string[] = [];
  const plan = new Plan(file, edits, (symbol, newBody) => {
    try {
      structure ??= new structures!.Structure(file.path, file.text);
    } catch (error) {
      throw new UserError(`cannot look for symbols in this file: ${causeOf(error)}.`);
    }
    const lines = structure.linesToReplace(symbol);
    const dropped = newBody === "" ? [] : structure.droppedBy(newBody, lines);
    if (dropped.length > 0) notes.push(`The old ${symbol} had, and new_body lacks: ${dropped.join(", ")}.`);
    return lines;
  });
  for (const note of notes) plan.notes.add(note);
  return plan;
}

function refusal(file: AnchoredFile, shown: string, { faults, linesAtFault }: Plan, context: ToolContext): EditAnswer {
  const rows = rowsAround(file, [...linesAtFault].filter(Boolean), 2);
  const rest = faults.length > FAULTS_SHOWN ? [`${faults.length - FAULTS_SHOWN} more edits are refused.`] : [];
  const lines = [`Nothing was written to ${shown}.`, ...faults.slice(0, FAULTS_SHOWN), ...rest];
  const problem = rows.length > 0 && context.anchors.store.problem;
  const notes = problem ? [`Anchors cannot be kept (${problem}). Use replace, or set CANOPY_CACHE_DIR.`] : [];
  return { isWritten: false, text: [...lines, ...(rows.length > 0 ? ["Now:", ...rows] : [])].join("\n"), notes };
}

async function report(revision: Revision, shown: string, plan: Plan, context: ToolContext): Promise<EditAnswer> {
  const { file, before, after, map } = revision;
  const diff = new Diff(revision, shown);
  const lines = [`Edited ${shown} (+${diff.added} -${diff.removed}).`, ...diff.rows];
  const aftermath = isSource(file.path)
    ? (await loadStructure()).aftermathOf(file.path, before, after, map)
    : undefined;
  const errorLines = aftermath?.errorLines ?? [];
  const echoes = plan.echoes
    .filter(({ isExact }) => isExact || errorLines.length > 0)
    .map(({ index, text }) => `edits[${index}] repeats the line beside it, which is now doubled: ${shorten(text, 60)}`);
  lines.push(
    ...echoes.slice(0, FAULTS_SHOWN),
    ...(aftermath?.notes ?? []),
    ...rowsAround(file, errorLines.slice(0, 3), 0),
  );

  if (aftermath?.mayBreakCallers()) {
    const change = { path: file.path, before: before.bytes, after: after.bytes };
    if (context.mayIndex) lines.push(...(await (await import("./files/callers.ts")).callersOf(change, context)));
    else context.uncheckedChange = change;
  }
  return { isWritten: true, text: lines.join("\n"), details: diff.details, notes: [...plan.notes] };
}

async function editFile(written: string, edits: FileEdit[], context: ToolContext): Promise<EditAnswer> {
  const structures = edits.some(({ kind }) => kind === "replace_symbol") ? await loadStructure() : undefined;
  const { path } = findFile(context, written);
  const shown = context.display(path);
  const { anchors } = context;
  const { file, plan, revision } = anchors.store.exclusively("edits", () => {
    const file = anchors.open(path, readBytes(path, written));
    if (file.text.isBinary) throw new UserError(`Nothing was written: ${shown} is a binary file.`);
    file.isRead = true;
    const plan = planFor(file, edits, structures);
    if (plan.faults.length > 0) return { file, plan };
    const revision = revise(file, plan.splices, plan.claimed);
    if (revision.after.bytes.equals(revision.before.bytes)) {
      plan.faults.push("The edits leave it as it is.");
      return { file, plan };
    }
    context.beginChanges();
    commit(anchors, [revision]);
    return { file, plan, revision };
  });
  if (!revision) return refusal(file, shown, plan, context);
  // The file is written. An error now would have the model make the edit again.
  return report(revision, shown, plan, context).catch((error) => {
    return { isWritten: true, text: `Edited ${shown}.`, notes: [`The result could not be checked: ${causeOf(error)}`] };
  });
}

const kind = (name: EditKind, more: Type.TProperties = {}) =>
  Type.Optional(Type.Object({ ...Object.fromEntries(FIELDS[name].map((field) => [field, Type.String()])), ...more }));

export default defineTool({
  name: "edit",
  description:
    "Edit a file. Each item of edits has one key; all refer to the file before the call, and all apply or none. " +
    "Anchors are the LINE:HASH shown by read, grep or edit, and stay valid when lines move. " +
    'Empty new_text deletes. insert_after anchor "0" is the top. old_text must be unique unless all. ' +
    "replace_symbol replaces what read symbol shows, doc and decorators too. " +
    "rename_symbol renames across the project; send it alone.",
  promptSnippet: "Edit files by anchor, text or symbol",
  promptGuidelines: ["Batch edits to one file in one call. Never put LINE:HASH| into new text."],
  parameters: Type.Object({
    path: Type.String(),
    edits: Type.Array(
      Type.Object({
        set_line: kind("set_line"),
        replace_lines: kind("replace_lines"),
        insert_after: kind("insert_after"),
        replace: kind("replace", { all: Type.Optional(Type.Boolean()) }),
        replace_symbol: kind("replace_symbol"),
        rename_symbol: kind("rename_symbol"),
      }),
    ),
  }),
  commands: [],
  overridesPi: true,
  changesFiles: true,
  defaultMaxTokens: Infinity,
  prepareArguments: prepareEditArguments,

  async run({ path, edits: given }, context): Promise<EditAnswer> {
    const edits = parseEdits(given);
    const rename = edits.find((edit) => edit.kind === "rename_symbol");
    if (!rename) return editFile(path, edits as FileEdit[], context);
    // Its checks for collisions hold only for the code as it is.
    if (edits.length > 1) throw new UsageError("Nothing was written. rename_symbol must be the only edit of its call.");
    return (await import("./files/rename.ts")).renameSymbol(path, rename.symbol, rename.new_name, context);
  },

  render: ({ text }) => text,
  failed: ({ isWritten }) => !isWritten,
  details: ({ details }) => details,
});
