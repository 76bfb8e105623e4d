import { posix } from "node:path";
import { type Codebase, openCodebase } from "../../analysis/codebase.ts";
import type { ToolContext } from "../framework/context.ts";
import type { Selection } from "./sources.ts";

/** The whole workspace, with the selection in it even if that lies in an excluded folder. */
export async function codebaseAround(context: ToolContext, { target, args }: Selection): Promise<Codebase> {
  const { excludeDirs, maxDepth, maxFileSize } = args;
  const { codebase } = await openCodebase(target.workspace, {
    scope: target.isFile ? posix.dirname(target.scope).replace(/^\.$/, "") : target.scope,
    excludeDirs,
    maxDepth,
    maxFileSize,
    cancel: context.cancel,
    onProgress: (done, total) => context.progress(`Parsed ${done} of ${total} files`),
  });
  return codebase;
}
