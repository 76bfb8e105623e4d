// What read, edit and write do in Pi's own thread: images, Pi's queue of file mutations, and the choice of a thread.
import {
  type ExtensionAPI,
  type ToolDefinition,
  createReadToolDefinition,
  detectSupportedImageMimeTypeFromFile,
  withFileMutationQueue,
} from "@earendil-works/pi-coding-agent";
import { stat } from "node:fs/promises";
import { isObject, prepareEditArguments } from "../../../edit/arguments.ts";
import { existingPlaceOf, placeOf } from "../../../edit/file-path.ts";
import type { ReadDetails } from "../../../tools/read.ts";
import type { CallOptions } from "../../shared/engine-thread.ts";
import { CALLERS, type Reply } from "../../shared/protocol.ts";

/** How long a finished edit waits for the index's thread to be free, before it reports without the callers. */
const INDEX_PATIENCE_MS = 750;
/** The search has a shorter deadline of its own, which the walk of a huge folder does not heed. */
const CALLERS_TIMEOUT_MS = 8000;

type Arguments = Record<string, unknown>;
type Context = Parameters<ToolDefinition["execute"]>[4];

/** Sends a call to the thread that `read`, `edit` and `write` have to themselves, or to the index's. */
export type Send = (
  thread: "files" | "index",
  tool: string,
  args: Arguments,
  ctx: Context,
  options: CallOptions,
) => Promise<Reply>;

export const resultOf = ({ text, failed, details }: Reply) => ({
  content: [{ type: "text" as const, text }],
  details,
  isError: failed,
});

/** Opening a pipe to look at its first bytes might never end. */
const isImage = (path: string) =>
  stat(path)
    .then(async (stats) => stats.isFile() && Boolean(await detectSupportedImageMimeTypeFromFile(path)))
    .catch(() => false);

function read(pi: ExtensionAPI, send: Send): Partial<ToolDefinition> {
  return {
    outputSchema: createReadToolDefinition(".").outputSchema,
    async execute(id, given, signal, onUpdate, ctx) {
      const args = given as { path: string };
      const path = existingPlaceOf(args.path, ctx.cwd);
      const leaveToPi = (args: { path: string }) => {
        const own = createReadToolDefinition(ctx.cwd, { autoResizeImages: pi.getSettings().images?.autoResize });
        return own.execute(id, args, signal, onUpdate, ctx);
      };
      if (await isImage(path)) return leaveToPi(args.path.startsWith("@") ? { path } : args);
      const reply = await send("files", "read", args, ctx, { signal });
      const { isTooLarge, plain = reply.text } = (reply.details ?? {}) as ReadDetails;
      return isTooLarge ? leaveToPi(args) : { ...resultOf(reply), details: undefined, structuredContent: plain };
    },
  };
}

function edit(send: Send): Partial<ToolDefinition> {
  return {
    renderShell: "self",
    prepareArguments: (given) => (isObject(given) ? prepareEditArguments(given) : given),
    async execute(_id, given, signal, _onUpdate, ctx) {
      const args = given as { path: string; edits: Arguments[] };
      const thread = args.edits.some((each) => "rename_symbol" in each) ? "index" : "files";
      const reply = await withFileMutationQueue(existingPlaceOf(args.path, ctx.cwd), () =>
        send(thread, "edit", args, ctx, { signal, changesFiles: true }),
      );
      if (!reply.uncheckedChange) return resultOf(reply);
      const signals = [AbortSignal.timeout(CALLERS_TIMEOUT_MS), ...(signal ? [signal] : [])];
      const options = { signal: AbortSignal.any(signals), patienceMs: INDEX_PATIENCE_MS };
      const callers = await send("index", CALLERS, { ...reply.uncheckedChange }, ctx, options).then(
        ({ text }) => text,
        () => "A definition is gone or has a new signature. Callers not checked, as the index is busy: ask code_refs.",
      );
      return resultOf({ ...reply, text: [reply.text, callers].filter(Boolean).join("\n") });
    },
  };
}

function write(send: Send): Partial<ToolDefinition> {
  return {
    async execute(_id, given, signal, _onUpdate, ctx) {
      const args = given as { path: string };
      const writing = () => send("files", "write", args, ctx, { signal, changesFiles: true });
      return resultOf(await withFileMutationQueue(placeOf(args.path, ctx.cwd), writing));
    },
  };
}

/** For each of the three, where its definition differs from that of any other override. */
export const FILE_TOOLS: Record<string, (pi: ExtensionAPI, send: Send) => Partial<ToolDefinition>> = {
  read,
  edit: (_pi, send) => edit(send),
  write: (_pi, send) => write(send),
};
