// CSS, SCSS and Less, of which only the imports are followed.
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { UNKNOWN, outside } from "../../resolve/values.ts";
import { Links } from "./links.ts";

export function createRules({ project }: Resolver): Rules {
  const links = new Links(project);
  return {
    module: (link) => (links.find(link) === "outside" ? outside(link.name) : UNKNOWN),
    importedFiles: ({ expression }) => links.filesOf(expression),
  };
}
