// The switches of the Pi extension. Each is only true or false, so no project's file can name anything to execute.
import {
  CONFIG_DIR_NAME,
  type ExtensionAPI,
  type ExtensionContext,
  getAgentDir,
} from "@earendil-works/pi-coding-agent";
import { join } from "node:path";
import { causeOf } from "../../errors.ts";
import { isJsonObject, readJson } from "../../workspace/json.ts";

const SETTINGS_FILE = "canopy.json";

/** A line here adds a switch to the settings files and to `/canopy`. */
const DEFAULTS = {
  guidance: true,
  nudges: true,
  compress: true,
  nu: true,
  read: true,
  edit: true,
  write: true,
  grep: true,
  find: true,
  ls: true,
};
/** Pi cannot take a tool back, so these count from the next session or `/reload`. */
export const READ_AT_START: readonly Switch[] = ["nu", "read", "edit", "write", "grep", "find", "ls"];

export type Switch = keyof typeof DEFAULTS;
export const SWITCHES = Object.keys(DEFAULTS) as Switch[];

export const switchNamed = (word: string) => SWITCHES.find((name) => name.toLowerCase() === word.toLowerCase());

interface Choice {
  isOn: boolean;
  /** What decided it, for people. None for the default. */
  source?: string;
}

/** On the process, as `/reload` evaluates this file anew. */
const SHARED = Symbol.for("pi-canopy.switches");
const untilRestart = ((globalThis as { [SHARED]?: Map<string, Choice> })[SHARED] ??= new Map<string, Choice>());

class Settings {
  /** What could not be used of the files. The rest of them counts. */
  readonly problems: string[] = [];
  readonly #fromFiles = new Map<Switch, Choice>();

  /** Later files win. */
  constructor(paths: readonly string[]) {
    for (const path of paths) {
      try {
        this.#read(path);
      } catch (error) {
        this.problems.push(causeOf(error));
      }
    }
  }

  #read(path: string): void {
    const content = readJson(path) ?? {};
    if (!isJsonObject(content)) throw new Error(`${path} must hold an object, such as {"nudges": false}.`);
    for (const [key, value] of Object.entries(content)) {
      if (key === "$schema" || value === null) continue;
      const name = switchNamed(key);
      if (!name) this.problems.push(`${path}: unknown setting "${key}" has no effect (known: ${SWITCHES.join(", ")}).`);
      else if (typeof value === "boolean") this.#fromFiles.set(name, { isOn: value, source: path });
      else this.problems.push(`${path}: "${key}" must be true or false, not ${JSON.stringify(value)}.`);
    }
  }

  choiceOf(name: Switch): Choice {
    return untilRestart.get(name) ?? this.#fromFiles.get(name) ?? { isOn: DEFAULTS[name] };
  }

  /** What has no switch is on. */
  isOn(word: string): boolean {
    const name = switchNamed(word);
    return name === undefined || this.choiceOf(name).isOn;
  }

  setUntilRestart(name: Switch, isOn: boolean): void {
    untilRestart.set(name, { isOn, source: "until Pi restarts" });
  }
}

export type SettingsOf = (ctx: ExtensionContext) => Settings;

/** The files are read once a session: the global one, then the project's if Pi trusts it. */
export function trackSettings(pi: ExtensionAPI): SettingsOf {
  let settings: Settings | undefined;
  pi.on("session_start", () => void (settings = undefined));
  const foldersOf = (ctx: ExtensionContext) => [
    getAgentDir(),
    ...(ctx.isProjectTrusted() ? [join(ctx.cwd, CONFIG_DIR_NAME)] : []),
  ];
  return (ctx) => (settings ??= new Settings(foldersOf(ctx).map((folder) => join(folder, SETTINGS_FILE))));
}
