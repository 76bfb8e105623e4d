import { join } from "node:path";
import { UserError } from "../errors.ts";
import { isJsonObject, readJson } from "./json.ts";

export const settingsFileName = ".tree-sitter.json";

export interface Settings {
  /** Folders to leave out besides the default ones, as .gitignore patterns. */
  excludeDirs: readonly string[];
  /** In bytes. */
  maxFileSize: number;
  /** How many levels of folders to enter below the scope; 0 keeps its own files only. */
  maxDepth: number;
  /** Test code besides what the conventions find, as .gitignore patterns. */
  testPath: readonly string[];
}

const defaults: Settings = { excludeDirs: [], maxFileSize: 2 * 1024 * 1024, maxDepth: Infinity, testPath: [] };

const wholeNumberFrom = (least: number) => (value: unknown) => Number.isInteger(value) && (value as number) >= least;
const isListOfStrings = (value: unknown) => Array.isArray(value) && value.every((item) => typeof item === "string");

const rules: Record<keyof Settings, { accepts: (value: unknown) => boolean; expected: string }> = {
  excludeDirs: {
    accepts: isListOfStrings,
    expected: 'a list of folders, such as ["generated", "test/data"]',
  },
  maxFileSize: { accepts: wholeNumberFrom(1), expected: "a whole number of bytes, such as 5000000" },
  maxDepth: { accepts: wholeNumberFrom(0), expected: "a whole number, 0 or more" },
  testPath: { accepts: isListOfStrings, expected: 'a list of patterns, such as ["qa/", "*.check.ts"]' },
};
const names = Object.keys(rules) as (keyof Settings)[];

/** The defaults, overlaid by the settings file in `root`. An unknown key is only noted: a newer version may know it. */
export function readSettings(root: string): { settings: Settings; notes: string[] } {
  const path = join(root, settingsFileName);
  const content = readJson(path) ?? {};
  if (!isJsonObject(content))
    throw new UserError(`${path} must hold an object, such as {"excludeDirs": ["generated"]}.`);

  const settings = { ...defaults };
  const notes = [];
  for (const [key, value] of Object.entries(content)) {
    if (key === "$schema" || value === null) continue;
    const name = names.find((known) => known.toLowerCase() === key.toLowerCase());
    if (!name) notes.push(`${settingsFileName}: unknown setting "${key}" has no effect (known: ${names.join(", ")}).`);
    else if (rules[name].accepts(value)) Object.assign(settings, { [name]: value });
    else throw new UserError(`${path}: "${key}" must be ${rules[name].expected}, not ${JSON.stringify(value)}.`);
  }
  return { settings, notes };
}

/** Explicit parameters win, except that lists add up. */
export function withParameters(settings: Settings, parameters: Partial<Settings>): Settings {
  return {
    excludeDirs: [...settings.excludeDirs, ...(parameters.excludeDirs ?? [])],
    maxFileSize: parameters.maxFileSize ?? settings.maxFileSize,
    maxDepth: parameters.maxDepth ?? settings.maxDepth,
    testPath: [...settings.testPath, ...(parameters.testPath ?? [])],
  };
}
