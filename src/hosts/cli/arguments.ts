// Derives a command's positional arguments and flags from its tool's schema.
import { Argument, type Command as Parser, InvalidArgumentError, Option } from "commander";
import { UsageError, causeOf } from "../../errors.ts";
import { defaultMaxTokens } from "../../tools/framework/layout.ts";
import { kebabCase } from "../../tools/framework/spelling.ts";
import type { Command, ToolDescription } from "../../tools/framework/tool.ts";
import { isJsonObject, parseJson } from "../../workspace/json.ts";

interface Schema {
  type?: string;
  description?: string;
  enum?: string[];
  items?: Schema;
  minimum?: number;
  maximum?: number;
}

// Schemas leave these undescribed, because their names tell a model enough and every word costs it tokens.
const sharedHelp: Record<string, string> = {
  limit: "at most this many results",
  offset: "skip this many results",
  maxTokens: `budget for the text answer (default ${defaultMaxTokens})`,
  excludeDirs: "a further folder to leave out; may be repeated",
  maxFileSize: "skip files with more bytes",
  maxDepth: "levels of folders to enter; 0 enters none",
};

function convert(schema: Schema, text: string): unknown {
  if (schema.enum && !schema.enum.includes(text)) throw new InvalidArgumentError(`Choose ${schema.enum.join(", ")}.`);
  if (schema.type !== "integer" && schema.type !== "number") return text;
  const { minimum = -Infinity, maximum = Infinity } = schema;
  const value = text.trim() ? Number(text) : NaN;
  const isWhole = schema.type === "integer";
  if (!(isWhole ? Number.isInteger(value) : Number.isFinite(value))) {
    throw new InvalidArgumentError(`It must be a ${isWhole ? "whole " : ""}number.`);
  }
  if (value < minimum) throw new InvalidArgumentError(`It must be at least ${minimum}.`);
  if (value > maximum) throw new InvalidArgumentError(`It must be at most ${maximum}.`);
  return value;
}

export function converterFor(schema: Schema) {
  return (text: string, earlier?: unknown) =>
    schema.items ? [...((earlier as unknown[] | undefined) ?? []), convert(schema.items, text)] : convert(schema, text);
}

function helpFor(name: string, schema: Schema): string {
  return [schema.description ?? sharedHelp[name], (schema.items ?? schema).enum?.join(" | ")]
    .filter(Boolean)
    .join(": ");
}

/** Declares the arguments and flags on `parser`. Returns a function that collects the tool's arguments after parsing. */
export function declareArguments(parser: Parser, tool: ToolDescription, command: Command) {
  const { positionals = [], preset = {}, aliases = {}, omit = [] } = command;
  const schemas = tool.parameters.properties as Record<string, Schema>;
  const required = new Set<string>(tool.parameters.required);

  for (const name of positionals) {
    const schema = schemas[name]!;
    const shown = kebabCase(name) + (schema.items ? "..." : "");
    const argument = new Argument(required.has(name) ? `<${shown}>` : `[${shown}]`, helpFor(name, schema));
    parser.addArgument(argument.argParser(converterFor(schema)));
  }

  const flags: [name: string, option: Option][] = [];
  for (const [name, schema] of Object.entries(schemas)) {
    if (positionals.includes(name) || name in preset || omit.includes(name)) continue;
    const spellings = [aliases[name], kebabCase(name)].filter(Boolean).map((flag) => `--${flag}`);
    const value = schema.type === "boolean" ? "" : schema.type === "integer" ? " <n>" : " <value>";
    const option = new Option(spellings.join(", ") + value, helpFor(name, schema)).makeOptionMandatory(
      required.has(name),
    );
    // Commander would read `--no-tests` as "tests is false", but our parameter is `noTests`.
    option.negate = false;
    parser.addOption(value ? option.argParser(converterFor(schema)) : option);
    flags.push([name, option]);
  }

  return (): Record<string, unknown> => {
    const values: [string, unknown][] = [
      ...positionals.map((name, i): [string, unknown] => [
        name,
        parser.args[i] === undefined ? undefined : parser.processedArgs[i],
      ]),
      ...flags.map(([name, option]): [string, unknown] => [name, parser.getOptionValue(option.attributeName())]),
    ];
    return { ...Object.fromEntries(values.filter(([, value]) => value !== undefined)), ...preset };
  };
}

export function parseJsonArgument(json: string): Record<string, unknown> {
  try {
    const value = parseJson(json, "arguments") ?? {};
    if (isJsonObject(value)) return value;
  } catch (error) {
    throw new UsageError(causeOf(error));
  }
  throw new UsageError("The arguments must be a JSON object.");
}
