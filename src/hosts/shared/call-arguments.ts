// Bundled into a file of its own, because typebox's validator is larger than the rest of the command.
import { Errors } from "typebox/schema";
import { Convert } from "typebox/value";
import type { Tool } from "../../tools/framework/tool.ts";

/** Reads arguments as leniently as Pi reads a model's: "3" is 3, one value is a list, null is absent. */
export function checkArguments(tool: Tool, given: Record<string, unknown>) {
  const present = Object.fromEntries(
    Object.entries(tool.prepareArguments?.(given) ?? given).filter(([, value]) => value !== null),
  );
  const args = Convert(tool.parameters, present) as Record<string, unknown>;
  const faults = Errors(tool.parameters, args)[1].map(({ instancePath, message, params }) => {
    const choices = "allowedValues" in params ? ` (${params.allowedValues.join(", ")})` : "";
    return `${instancePath.slice(1) || "the object"} ${message}${choices}`;
  });
  return { args, faults };
}
