import { UsageError } from "../../errors.ts";
import type { Tool } from "../../tools/framework/tool.ts";

/** The arguments as the tool takes them. Throws a UsageError that names each fault. */
export async function checked(tool: Tool, given: Record<string, unknown>): Promise<Record<string, unknown>> {
  const { args, faults } = (await import("./call-arguments.ts")).checkArguments(tool, given);
  if (faults.length > 0) throw new UsageError(`Invalid arguments for ${tool.name}: ${faults.join("; ")}.`);
  return args;
}
