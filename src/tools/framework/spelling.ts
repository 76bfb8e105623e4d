import type { Surroundings } from "./context.ts";

/** `maxTokens` is `max-tokens`, and `graph_type` is `graph-type`. */
export const kebabCase = (parameter: string) => parameter.replace(/_|(?=[A-Z])/g, "-").toLowerCase();

export function spellParameter(audience: Surroundings["audience"], parameter: string, value?: string | number): string {
  const [name, separator] = audience === "model" ? [parameter, "="] : [`--${kebabCase(parameter)}`, " "];
  return value === undefined ? name : name + separator + value;
}
