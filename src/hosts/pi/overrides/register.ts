// Puts our tools in the place of Pi's own of the same name.
import type { ExtensionAPI, ExtensionContext, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { listedParameters } from "../../../tools/framework/catalogue.ts";
import type { ToolDescription } from "../../../tools/framework/tool.ts";
import { EngineThread } from "../../shared/engine-thread.ts";
import { CHANGES } from "../../shared/protocol.ts";
import { FILE_TOOLS, type Send, resultOf } from "./file-tools.ts";
import type { OverrideHost } from "./host.ts";

/** Pi has these but leaves them inactive. */
const INACTIVE_IN_PI = ["grep", "find", "ls"];

/** Two extensions that register one name while loading stop Pi, so ours wait until the others have theirs. */
export function registerOverrides(pi: ExtensionAPI, host: OverrideHost): void {
  // Neither indexing nor a long search holds up what runs here.
  const fileThread = new EngineThread();
  const settled = new Set<string>();
  /** The tools whose results come from an engine, which adds the notice of changed files itself. */
  const ours = new Set(host.tools.flatMap(({ name, overridesPi }) => (overridesPi ? [] : name)));
  let mayHaveRead = false;

  const requestFor = (tool: string, args: Record<string, unknown>, { cwd, sessionManager }: ExtensionContext) => {
    return { tool, args, cwd, reader: sessionManager.getSessionId(), answerFolder: host.answerFolder };
  };
  const send: Send = (thread, tool, args, ctx, options) =>
    thread === "files"
      ? fileThread.call({ ...requestFor(tool, args, ctx), mayIndex: false }, options)
      : host.threadFor({}, args).call(requestFor(tool, args, ctx), options);

  function definitionOf(tool: ToolDescription): ToolDefinition {
    const { name, description, promptSnippet, promptGuidelines } = tool;
    return {
      name,
      label: name,
      description,
      promptSnippet,
      promptGuidelines,
      parameters: listedParameters(tool),
      async execute(_id, given, signal, _onUpdate, ctx) {
        const args = given as Record<string, unknown>;
        return resultOf(await host.threadFor(tool, args).call(requestFor(name, args, ctx), { signal }));
      },
      ...FILE_TOOLS[name]?.(pi, send),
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
        ours.add(tool.name);
      } else host.tell(ctx, `pi-canopy leaves the ${tool.name} tool to ${owner.path}, which also provides it.`, "info");
    }
    const active = pi.getActiveTools();
    // Plain names in this setting are the user's whole choice.
    const { defaultTools = [] } = pi.getSettings();
    const isDeclined = (name: string) => defaultTools.some((each) => each === `-${name}` || !/^[+-]/.test(each));
    const added = taken.filter((name) => INACTIVE_IN_PI.includes(name) && !active.includes(name) && !isDeclined(name));
    // Whoever has turned off Pi's read does not want its other ways to look at files.
    if (added.length > 0 && active.includes("read")) pi.setActiveTools([...active, ...added]);
  }

  pi.on("session_start", (_event, ctx) => {
    takeOver(ctx);
    mayHaveRead = ctx.sessionManager.getEntries().some(({ type }) => type === "message");
  });

  pi.on("tool_result", async ({ toolName, content, structuredContent, parentToolCallId }, ctx) => {
    mayHaveRead ||= ours.has(toolName);
    // The result of a nested call goes to a script, which takes it for data.
    if (!mayHaveRead || ours.has(toolName) || parentToolCallId) return undefined;
    const reply = await fileThread.call(requestFor(CHANGES, {}, ctx)).catch(() => undefined);
    if (!reply?.text || reply.failed) return undefined;
    const last = content.at(-1);
    if (last?.type !== "text") return { content: [...content, { type: "text", text: reply.text }], structuredContent };
    const text = `${last.text.replace(/\n?$/, "\n")}${reply.text}`;
    return { content: [...content.slice(0, -1), { ...last, text }], structuredContent };
  });

  pi.on("session_shutdown", () => fileThread.close());
}
