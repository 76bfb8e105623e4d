// What crosses between a host's thread and an engine's. All of it is small, so that the host never has much to copy.
import type { CancelFlag } from "../../cancel.ts";
import type { FileChange } from "../../tools/framework/context.ts";

/** In place of a tool's name: asks only for the notice of files that have changed since they were read. */
export const CHANGES = "(changes)";

/** In place of a tool's name: asks for the callers that an `uncheckedChange`, given as the arguments, has broken. */
export const CALLERS = "(callers)";

export interface Request {
  tool: string;
  args: Record<string, unknown>;
  cwd: string;
  /** The id of the Pi session. */
  reader?: string;
  mayIndex?: boolean;
  /** Paths outside it are refused. */
  root?: string;
  /** Set if the host has not checked the arguments against the tool's schema. */
  isUnchecked?: boolean;
  /** Only the text for a model, or only the whole answer for a program. By default the text and a cut answer. */
  wants?: "text" | "answer";
  cancel: CancelFlag;
  answerFolder: string;
}

export interface Reply {
  text: string;
  failed: boolean;
  /** The answer as JSON, if the tool has an output schema. */
  json?: string;
  /** For the renderer of the built-in tool that this one overrides. */
  details?: object;
  uncheckedChange?: FileChange;
}

export interface Progress {
  progress: string;
}
