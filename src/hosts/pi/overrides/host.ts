import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { ToolDescription } from "../../../tools/framework/tool.ts";
import type { EngineThread } from "../../shared/engine-thread.ts";

/** What the overrides need of the extension. */
export interface OverrideHost {
  /** Every tool that is offered to models, overrides or not. */
  tools: readonly ToolDescription[];
  answerFolder: string;
  /** The index's thread, unless the tool needs no index. */
  threadFor(tool: Pick<ToolDescription, "singleFile">, args: Record<string, unknown>): EngineThread;
  /** Whether the user's settings leave this override on. */
  isOn(tool: string, ctx: ExtensionContext): boolean;
  tell(ctx: ExtensionContext, message: string, level: "info" | "warning"): void;
}
