// The shapes in which models send edits. Pi's thread uses this too, so it imports nothing.

/** Each kind of edit with its texts. */
export const FIELDS = {
  set_line: ["anchor", "new_text"],
  replace_lines: ["start_anchor", "end_anchor", "new_text"],
  insert_after: ["anchor", "new_text"],
  replace: ["old_text", "new_text"],
  replace_symbol: ["symbol", "new_body"],
  rename_symbol: ["symbol", "new_name"],
} as const;
export type EditKind = keyof typeof FIELDS;

export const isEditKind = (name: unknown): name is EditKind => typeof name === "string" && Object.hasOwn(FIELDS, name);

type Fields = Record<string, unknown>;

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Validation would make a text of null, and so delete a line or write "null" into it. */
const withoutNulls = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, v]) => v !== null));

function parsed(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** `{type: "set_line", anchor, …}` and a bare `{old_text, new_text}` say as much as the nested form does. */
function nested(given: unknown): unknown {
  if (!isObject(given)) return given;
  const edit = withoutNulls(given);
  const label = ["type", "kind", "op"].find((name) => isEditKind(edit[name]));
  if (label) {
    const { [label]: kind, ...fields } = edit;
    return { [kind as string]: fields };
  }
  if ("old_text" in edit) return { replace: edit };
  return Object.fromEntries(
    Object.entries(edit).map(([key, each]) => [key, isObject(each) ? withoutNulls(each) : each]),
  );
}

/** Takes all that Pi's own edit takes: a list as a JSON string, one edit for a list, and `oldText` beside `path`. */
export function prepareEditArguments(given: Fields): Fields {
  const { edits, oldText, newText, ...rest } = withoutNulls(given);
  const beside = oldText === undefined && newText === undefined ? [] : [{ oldText, newText }];
  return { ...rest, edits: [...[parsed(edits) ?? []].flat(), ...beside].map(nested) };
}
