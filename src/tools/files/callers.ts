// The part of an edit's result that needs the index: the callers of what it removed or gave another signature.
import { join } from "node:path";
import * as Type from "typebox";
import { shorten } from "../../analysis/describe.ts";
import { callersBrokenByEdit } from "../../analysis/review/callers.ts";
import { causeOf } from "../../errors.ts";
import type { FileChange, ToolContext } from "../framework/context.ts";
import type { Answer, Tool } from "../framework/tool.ts";
import { Inquiry } from "../navigation/inquiry.ts";

/** The edit is made, and its result waits only for this. */
const TIMEOUT_SECONDS = 5;
const MAX_DEFINITIONS = 8;
const MAX_SITES = 10;
const WIDTH = 140;

async function listCallers({ path, before, after }: FileChange, context: ToolContext): Promise<string[]> {
  const inquiry = await Inquiry.open(context, { directory: path, timeout: TIMEOUT_SECONDS });
  const { scope, workspace } = inquiry.target;
  const bytes = { before: Buffer.from(before), after: Buffer.from(after) };
  const broken = callersBrokenByEdit(inquiry.codebase, scope, bytes, inquiry.deadline);
  const lines = broken.slice(0, MAX_DEFINITIONS).flatMap(({ name, change, sites }) => {
    const rows = sites.slice(0, MAX_SITES).map(({ file, start, confidence }) => {
      const line = file.slab.lineAt(start);
      const source = context.anchors.read(join(workspace.root, file.path));
      const row = source ? `${source.anchor(line)}|${shorten(source.text.line(line).trim(), WIDTH)}` : line;
      return ` ${inquiry.display(file.path)} ${row}${confidence === "possible" ? " (possible)" : ""}`;
    });
    const heading = change === "removed" ? `${name} is gone, but still used:` : `${name} has a new signature. Callers:`;
    return [heading, ...new Set(rows), ...(sites.length > MAX_SITES ? [` and ${sites.length - MAX_SITES} more`] : [])];
  });
  const rest = broken.slice(MAX_DEFINITIONS).map(({ name }) => name);
  if (rest.length > 0) lines.push(`Callers may also be broken for: ${shorten(rest.join(", "), 4 * WIDTH)}`);
  if (inquiry.deadline.wasHit) lines.push("Time ran out, so there may be more callers. Ask code_refs.");
  return [...lines, ...[...inquiry.codebase.snapshot.notes].map((note) => `Callers may be missing: ${note}`)];
}

/** It follows a write, so it must not throw: the caller would think that nothing was written. */
export const callersOf = (change: FileChange, context: ToolContext): Promise<string[]> =>
  listCallers(change, context).catch((error) => [`Callers not checked: ${causeOf(error)}`]);

/** For a host whose edits run on a thread without the index. No model is offered it. */
export const asTool: Tool<Type.TObject, Answer & { lines: string[] }> = {
  name: "callers of an edit",
  description: "",
  parameters: Type.Object({ path: Type.String(), before: Type.Unknown(), after: Type.Unknown() }),
  commands: [],
  defaultMaxTokens: Infinity,
  run: async (change, context) => ({ lines: await listCallers(change as unknown as FileChange, context), notes: [] }),
  render: ({ lines }) => lines.join("\n"),
};
