// The `nu` tool. Pi's own shell tool runs it, and so brings its timeout, cancellation and cutting of long output.
import { type BashToolOptions, type ExtensionAPI, createBashToolDefinition } from "@earendil-works/pi-coding-agent";
import which from "which";
import { renderResult, rendererOfCall } from "./rendering.ts";

const DEFAULT_TIMEOUT_SECONDS = 120;
/** Without a terminal, Nushell would leave out a table's columns past the 80th character, and draw its borders. */
const TABLES: BashToolOptions = {
  commandPrefix: '$env.config.table.mode = "none"',
  spawnHook: (call) => ({ ...call, env: { ...call.env, COLUMNS: "1000" } }),
};

const NU_TOOL = {
  name: "nu",
  description: "Run a Nushell pipeline, e.g. over JSON or CSV.",
  parameters: {
    type: "object",
    required: ["command"],
    properties: { command: { type: "string" }, timeout: { type: "number", description: "seconds" } },
  },
};

/** Whoever has turned bash off wants no other shell, and another extension's `nu` stays. */
export async function registerNu(pi: ExtensionAPI): Promise<void> {
  if (!pi.getActiveTools().includes("bash") || pi.getAllTools().some(({ name }) => name === NU_TOOL.name)) return;
  const shellPath = await which("nu", { nothrow: true });
  if (!shellPath) return;
  pi.registerTool({
    ...NU_TOOL,
    label: NU_TOOL.name,
    renderCall: rendererOfCall(NU_TOOL.name),
    renderResult,
    execute(id, args, signal, onUpdate, ctx) {
      const { command, timeout = DEFAULT_TIMEOUT_SECONDS } = args as { command: string; timeout?: number };
      return createBashToolDefinition(ctx.cwd, { ...TABLES, shellPath }).execute(
        id,
        { command, timeout },
        signal,
        onUpdate,
        ctx,
      );
    },
  });
}
