import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { UserError } from "../errors.ts";
import { readText } from "./text.ts";

/** JSON that may have comments and trailing commas; undefined if blank. A fault is a UserError at `name:line:column`. */
export function parseJson(text: string, name: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    // The parser recurses, and throws for nothing but an exhausted stack.
    throw new UserError(`${name}: the JSON is nested too deeply.`);
  }
  const [fault] = errors;
  if (!fault) return value;
  const lines = text.slice(0, fault.offset).split(/\r\n?|\n/);
  const problem = printParseErrorCode(fault.error).replace(/\B[A-Z]/g, " $&");
  throw new UserError(`${name}:${lines.length}:${lines.at(-1)!.length + 1}: invalid JSON (${problem.toLowerCase()}).`);
}

/** As `parseJson`, from a file; undefined if there is none. */
export function readJson(path: string): unknown {
  const text = readText(path);
  return text === undefined ? undefined : parseJson(text, path);
}

export const isJsonObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
