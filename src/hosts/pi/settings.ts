// The switches of the Pi extension. Each is only true or false, so no project's file can name anything to execute.
import { causeOf } from "../../errors.ts";
import { isJsonObject, readJson } from "../../workspace/json.ts";

export const SETTINGS_FILE = "canopy.json";

/** A line here adds a switch to the settings files and to `/canopy`. */
const DEFAULTS = {
  guidance: true,
  nudges: true,
  read: true,
  edit: true,
  write: true,
  grep: true,
  find: true,
  ls: true,
};
/** Pi cannot take a tool back, so these count from the next session or `/reload`. */
export const READ_AT_START: readonly Switch[] = ["read", "edit", "write", "grep", "find", "ls"];

export type Switch = keyof typeof DEFAULTS;
export const SWITCHES = Object.keys(DEFAULTS) as Switch[];

export const switchNamed = (word: string) => SWITCHES.find((name) => name.toLowerCase() === word.toLowerCase());

interface Choice {
  isOn: boolean;
  /** What decided it, for people. */
  source: string;
}

/** Node loads this bundle once, so these outlast new sessions and `/reload`. */
const untilRestart = new Map<Switch, Choice>();

export class Settings {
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
    return untilRestart.get(name) ?? this.#fromFiles.get(name) ?? { isOn: DEFAULTS[name], source: "default" };
  }

  isOn(name: Switch): boolean {
    return this.choiceOf(name).isOn;
  }

  setUntilRestart(name: Switch, isOn: boolean): void {
    untilRestart.set(name, { isOn, source: "until Pi restarts" });
  }
}
