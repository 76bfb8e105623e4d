import { UsageError } from "../errors.ts";
import { type EditKind, FIELDS, isEditKind, isObject } from "./arguments.ts";

export type Edit = {
  [Kind in EditKind]: { kind: Kind; all?: boolean } & Record<(typeof FIELDS)[Kind][number], string>;
}[EditKind];

const SHAPES = Object.entries(FIELDS).map(([kind, fields]) => `{${kind}: {${fields.join(", ")}}}`);

function parseEdit(given: unknown, index: number): Edit {
  const fault = (text: string) => new UsageError(`Nothing was written. edits[${index}] ${text}.`);
  let entries = isObject(given) ? Object.entries(given) : [];
  if (isObject(given) && "oldText" in given && !entries.some(([key]) => isEditKind(key))) {
    const { oldText, newText, ...rest } = given;
    entries = [["replace", { ...rest, old_text: oldText, new_text: newText }]];
  }
  const [kind, fields] = entries[0] ?? [];
  if (entries.length !== 1 || !isEditKind(kind) || !isObject(fields)) {
    throw fault(`must be exactly one of ${SHAPES.join(", ")}`);
  }
  const names: readonly string[] = FIELDS[kind];
  const missing = names.find((name) => typeof fields[name] !== "string");
  if (missing) throw fault(`needs ${missing}, a string`);
  // An end_anchor on set_line, say, shows that the caller means something that would not happen.
  const extra = Object.keys(fields).find((name) => !names.includes(name) && !(kind === "replace" && name === "all"));
  if (extra) throw fault(`has ${extra}, but ${kind} takes ${names.join(", ")}${kind === "replace" ? ", all" : ""}`);
  if (!["undefined", "boolean"].includes(typeof fields.all)) throw fault("needs true or false for all");
  return { ...fields, kind } as Edit;
}

/** From the list that `prepareEditArguments` gives. */
export function parseEdits(given: readonly unknown[]): Edit[] {
  if (given.length === 0) throw new UsageError("edits must hold at least one edit.");
  return given.map(parseEdit);
}
