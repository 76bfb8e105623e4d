// Import typebox as here and call `Type.…` directly: the bundler keeps only the builders that it finds spelled so.
import * as Type from "typebox";

/** A plain `enum`, which every provider accepts; a union of literals is rejected by some. */
export function stringEnum<const Value extends string>(values: readonly Value[], options: Type.TSchemaOptions = {}) {
  return Type.Unsafe<Value>({ type: "string", enum: values, ...options });
}

/** Spread into every tool's parameters. The engine reads it; the tool need not. */
export const budgetParameters = {
  maxTokens: Type.Optional(Type.Integer({ minimum: 100 })),
};

export const pageParameters = {
  limit: Type.Optional(Type.Integer({ minimum: 0 })),
  offset: Type.Optional(Type.Integer({ minimum: 0 })),
};

/** The workspace's settings as explicit parameters: pass the arguments on to `workspace.settings` and `walk`. */
export const settingsParameters = {
  excludeDirs: Type.Optional(Type.Array(Type.String())),
  maxFileSize: Type.Optional(Type.Integer({ minimum: 1 })),
  maxDepth: Type.Optional(Type.Integer({ minimum: 0 })),
};

/** The `outputSchema` of a list. */
export function listSchema<Row extends Type.TSchema>(row: Row) {
  return Type.Object({ results: Type.Array(row), total: Type.Integer(), notes: Type.Array(Type.String()) });
}
