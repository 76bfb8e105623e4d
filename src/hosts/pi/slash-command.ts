// `/canopy`: the status, and switches that last until Pi restarts.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { causeOf } from "../../errors.ts";
import { tell } from "./rendering.ts";
import { READ_AT_START, SWITCHES, type SettingsOf, type Switch, switchNamed } from "./settings.ts";

export interface StatusSources {
  toolNames: readonly string[];
  cacheStatus(cwd: string): Promise<string>;
}

const COMPLETIONS = ["status", ...SWITCHES.flatMap((name) => [`${name} on`, `${name} off`])];
const USAGE = `Usage: /canopy [status], or /canopy ${SWITCHES.join("|")} on|off`;

export function registerSlashCommand(pi: ExtensionAPI, settingsOf: SettingsOf, sources: StatusSources): void {
  pi.registerCommand("canopy", {
    description: "Show pi-canopy's status, or switch guidance, nudges and other parts on or off",
    getArgumentCompletions: (prefix) =>
      COMPLETIONS.filter((each) => each.startsWith(prefix)).map((value) => ({ value, label: value })),

    async handler(line, ctx) {
      const settings = settingsOf(ctx);
      const stateOf = (name: Switch) => {
        const { isOn, source } = settings.choiceOf(name);
        return `${name}: ${isOn ? "on" : "off"}${source ? ` (${source})` : ""}`;
      };
      const [word = "", state, ...extra] = line.trim().toLowerCase().split(/\s+/);
      const name = switchNamed(word);
      if (name && (state === "on" || state === "off") && extra.length === 0) {
        settings.setUntilRestart(name, state === "on");
        return tell(ctx, stateOf(name) + (READ_AT_START.includes(name) ? ". Run /reload to apply it." : ""), "info");
      }
      if (state || (word && word !== "status")) return tell(ctx, USAGE, "warning");
      const active = sources.toolNames.filter((tool) => pi.getActiveTools().includes(tool));
      const cache = await sources.cacheStatus(ctx.cwd).catch(causeOf);
      const tools = `Active tools: ${active.join(", ") || "none"}`;
      tell(ctx, [tools, SWITCHES.map(stateOf).join(", "), ...settings.problems, cache].join("\n"), "info");
    },
  });
}
