// What crosses between Pi's thread and an engine's. All of it is small, so that Pi's thread never has much to copy.
import type { CancelFlag } from "../../cancel.ts";

export interface Request {
  tool: string;
  args: Record<string, unknown>;
  cwd: string;
  cancel: CancelFlag;
  answerFolder: string;
}

export interface Reply {
  text: string;
  failed: boolean;
  /** The answer as JSON, if the tool has an output schema. */
  json?: string;
}

export interface Progress {
  progress: string;
}
