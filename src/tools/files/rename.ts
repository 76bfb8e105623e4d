// The one kind of edit that changes several files.
import { commitSplices } from "../../edit/commit.ts";
import { UserError } from "../../errors.ts";
import type { EditAnswer } from "../edit.ts";
import type { ToolContext } from "../framework/context.ts";
import { planRenameFor } from "../rename/plan.ts";
import { Diff, joinedDetails } from "./diff-text.ts";
import { findFile } from "./open.ts";

const MAX_FILES_NAMED = 40;
const MAX_ROWS = 40;

export async function renameSymbol(
  written: string,
  symbol: string,
  newName: string,
  context: ToolContext,
): Promise<EditAnswer> {
  const path = written === "." ? undefined : findFile(context, written).path;
  const plan = await planRenameFor(context, { symbol, newName, path }).catch((error) => {
    throw error instanceof UserError ? new UserError(`Nothing was written. ${error.message}`) : error;
  });
  context.beginChanges();
  const revisions = commitSplices(context.anchors, plan.files);
  const diffs = revisions.map((revision, index) => new Diff(revision, plan.files[index]!.shown));

  // The model knows what each line has become, so past the first few it is told only where they are.
  let room = MAX_ROWS;
  const places = plan.files.slice(0, MAX_FILES_NAMED).flatMap(({ shown, moveTo }, index) => {
    const diff = diffs[index]!;
    if (moveTo || diff.added > room) return `${moveTo?.shown ?? shown} (+${diff.added} -${diff.removed})`;
    room -= diff.added;
    return [shown, ...diff.addedRows];
  });
  const rest = plan.files.length > MAX_FILES_NAMED ? [`And ${plan.files.length - MAX_FILES_NAMED} more files.`] : [];
  const text = [plan.summary, "Changed:", ...places, ...rest].join("\n");
  return { isWritten: true, text, details: joinedDetails(diffs), notes: plan.notes };
}
