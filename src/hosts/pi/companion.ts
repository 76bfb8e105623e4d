// All that the extension does in Pi's thread besides passing calls on. It is bundled into dist/companion.js, so it loads
// as one file and may use libraries, but of Pi it may import only types.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { join } from "node:path";
import { causeOf } from "../../errors.ts";
import { guidanceFor } from "./guidance.ts";
import { Nudger } from "./nudges.ts";
import { READ_AT_START, SETTINGS_FILE, SWITCHES, Settings, switchNamed } from "./settings.ts";

export interface Host {
  /** Pi's own folders: the global one, and the name of a project's. */
  agentFolder: string;
  projectFolderName: string;
  toolNames: readonly string[];
  cacheStatus(cwd: string): Promise<string>;
  tell(ctx: ExtensionContext, message: string, level: "info" | "warning"): void;
}

const SWITCHINGS = SWITCHES.flatMap((name) => [`${name} on`, `${name} off`]);
const USAGE = `/canopy [status | ${SWITCHES.join("|")} on|off]`;

function registerCommand(pi: ExtensionAPI, host: Host, settingsIn: (ctx: ExtensionContext) => Settings): void {
  pi.registerCommand("canopy", {
    description: `Show the index's status, or switch ${SWITCHES.join(", ")} on or off`,
    getArgumentCompletions: (prefix) =>
      ["status", ...SWITCHINGS].filter((each) => each.startsWith(prefix)).map((value) => ({ value, label: value })),

    async handler(line, ctx) {
      const settings = settingsIn(ctx);
      const stateOf = (name: (typeof SWITCHES)[number]) => {
        const { isOn, source } = settings.choiceOf(name);
        return `${name}: ${isOn ? "on" : "off"} (${source})`;
      };
      const [word = "", state, ...extra] = line.trim().toLowerCase().split(/\s+/);
      const name = switchNamed(word);
      if (name && (state === "on" || state === "off") && extra.length === 0) {
        settings.setUntilRestart(name, state === "on");
        return host.tell(
          ctx,
          stateOf(name) + (READ_AT_START.includes(name) ? ". Run /reload to apply it." : ""),
          "info",
        );
      }
      if (state || (word && word !== "status")) return host.tell(ctx, `Usage: ${USAGE}`, "warning");
      const active = host.toolNames.filter((tool) => pi.getActiveTools().includes(tool));
      const cache = await host.cacheStatus(ctx.cwd).catch(causeOf);
      const tools = `Active tools: ${active.join(", ") || "none"}`;
      host.tell(ctx, [tools, ...SWITCHES.map(stateOf), ...settings.problems, cache].join("\n"), "info");
    },
  });
}

export function accompany(pi: ExtensionAPI, host: Host) {
  const nudger = new Nudger();
  let settings: Settings | undefined;
  const settingsIn = (ctx: ExtensionContext) => {
    const folders = [host.agentFolder, ...(ctx.isProjectTrusted() ? [join(ctx.cwd, host.projectFolderName)] : [])];
    return (settings ??= new Settings(folders.map((folder) => join(folder, SETTINGS_FILE))));
  };

  pi.on("session_start", (_event, ctx) => {
    settings = undefined;
    for (const problem of settingsIn(ctx).problems) host.tell(ctx, `pi-canopy: ${problem}`, "warning");
  });

  pi.on("before_agent_start", ({ systemPromptOptions }, ctx) => {
    const guidance = settingsIn(ctx).isOn("guidance") && guidanceFor(pi.getActiveTools());
    if (guidance) systemPromptOptions.sections.canopy = guidance;
  });

  pi.on("tool_result", ({ toolName, input, content, structuredContent, isError, parentToolCallId }, ctx) => {
    const last = content.at(-1);
    // The result of a nested call goes to a script, which takes it for data.
    if (isError || parentToolCallId || last?.type !== "text" || !settingsIn(ctx).isOn("nudges")) return undefined;
    const nudge = nudger.nudgeFor({ tool: toolName, input, output: last.text }, pi.getActiveTools());
    if (!nudge) return undefined;
    const text = `${last.text}${last.text.endsWith("\n") ? "" : "\n"}${nudge}`;
    return { content: [...content.slice(0, -1), { ...last, text }], structuredContent };
  });

  registerCommand(pi, host, settingsIn);
  return {
    isOn(word: string, ctx: ExtensionContext): boolean {
      const name = switchNamed(word);
      return name === undefined || settingsIn(ctx).isOn(name);
    },
  };
}
