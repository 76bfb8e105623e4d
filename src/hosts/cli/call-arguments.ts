import { Errors } from "typebox/schema";
import { Convert } from "typebox/value";
import { UsageError, causeOf } from "../../errors.ts";
import type { Tool } from "../../tools/framework/tool.ts";
import { isJsonObject, parseJson } from "../../workspace/json.ts";

function parseObject(json: string): Record<string, unknown> {
  try {
    const value = parseJson(json, "arguments") ?? {};
    if (isJsonObject(value)) return value;
  } catch (error) {
    throw new UsageError(causeOf(error));
  }
  throw new UsageError("The arguments must be a JSON object.");
}

/** Reads `canopy call`'s JSON as leniently as Pi reads a model's: "3" is 3, one value is a list, null is absent. */
export function parseCallArguments(tool: Tool, json: string): Record<string, unknown> {
  const given = Object.fromEntries(Object.entries(parseObject(json)).filter(([, value]) => value !== null));
  const args = Convert(tool.parameters, given) as Record<string, unknown>;
  const faults = Errors(tool.parameters, args)[1].map(({ instancePath, message, params }) => {
    const choices = "allowedValues" in params ? ` (${params.allowedValues.join(", ")})` : "";
    return `${instancePath.slice(1) || "the object"} ${message}${choices}`;
  });
  if (faults.length > 0) throw new UsageError(`Invalid arguments for ${tool.name}: ${faults.join("; ")}.`);
  return args;
}
