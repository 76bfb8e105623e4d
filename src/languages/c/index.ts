import type { Rules } from "../../resolve/rules.ts";
import { outside } from "../../resolve/values.ts";

export function createRules(): Rules {
  return { module: (specifier) => outside(specifier.name) };
}
