// Puts our tools in the place of Pi's own of the same name.
import type { ExtensionAPI, ExtensionContext, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { listedParameters } from "../../../tools/framework/catalogue.ts";
import type { ToolDescription } from "../../../tools/framework/tool.ts";
import { EngineThread } from "../engine-thread.ts";
import type { OverrideHost } from "./host.ts";

/** Pi has these but leaves them inactive. */
const INACTIVE_IN_PI = ["grep", "find", "ls"];
/** These have a thread to themselves, so that neither indexing nor a long search holds them up. */
const FILE_TOOLS = ["read", "edit", "write"];

/** Two extensions that register one name while loading stop Pi, so ours wait until the others have theirs. */
export function registerOverrides(pi: ExtensionAPI, host: OverrideHost): void {
  const fileThread = new EngineThread();
  const settled = new Set<string>();

  function definitionOf(tool: ToolDescription): ToolDefinition {
    const { name, description, promptSnippet, promptGuidelines } = tool;
    return {
      name,
      label: name,
      description,
      promptSnippet,
      promptGuidelines,
      parameters: listedParameters(tool),
      async execute(_id, given, signal, _onUpdate, { cwd, sessionManager }) {
        const args = given as Record<string, unknown>;
        const thread = FILE_TOOLS.includes(name) ? fileThread : host.threadFor(tool, args);
        const reader = sessionManager.getSessionId();
        const request = { tool: name, args, cwd, reader, answerFolder: host.answerFolder };
        const { text, failed, details } = await thread.call(request, { signal });
        return { content: [{ type: "text", text }], details, isError: failed };
      },
    };
  }

  function takeOver(ctx: ExtensionContext): void {
    const owners = new Map(pi.getAllTools().map(({ name, sourceInfo }) => [name, sourceInfo]));
    const taken: string[] = [];
    for (const tool of host.tools) {
      // A tool that the user has excluded has no owner.
      const owner = owners.get(tool.name);
      if (!tool.overridesPi || !owner || settled.has(tool.name) || !host.isOn(tool.name, ctx)) continue;
      settled.add(tool.name);
      if (owner.source === "builtin") {
        pi.registerTool(definitionOf(tool));
        taken.push(tool.name);
      } else host.tell(ctx, `pi-canopy leaves the ${tool.name} tool to ${owner.path}, which also provides it.`, "info");
    }
    const active = pi.getActiveTools();
    const added = taken.filter((name) => INACTIVE_IN_PI.includes(name) && !active.includes(name));
    // Whoever has turned off Pi's read does not want its other ways to look at files.
    if (added.length > 0 && active.includes("read")) pi.setActiveTools([...active, ...added]);
  }

  pi.on("session_start", (_event, ctx) => takeOver(ctx));
  pi.on("session_shutdown", () => fileThread.close());
}
