import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { UNKNOWN, defined, outside } from "../../resolve/values.ts";
import { SourcedPaths } from "./paths.ts";
import { Sourcing } from "./sourcing.ts";

export function createRules(resolver: Resolver): Rules {
  const sourcing = new Sourcing(resolver);
  const paths = new SourcedPaths(resolver.project, sourcing);

  return {
    dynamic: true,
    // The shell and the programs that it runs read variables too, as they do `IFS` and `LANG`.
    isCalledImplicitly: ({ kind }) => kind === "variable",
    module: (specifier) => paths.moduleOf(specifier),

    lookup({ name, scope, start }, use) {
      const isCommand = use === "call";
      const namesakes = resolver.declarations.defined(name).filter((each) => each.isCallable === isCommand);
      if (isCommand && namesakes.length === 0) return outside(name);
      const found = sourcing.inForce(name, isCommand ? "function" : "variable", scope, start);
      if (found.length > 0) return defined(found);
      // Whoever sources this file may have defined it.
      return namesakes.length > 0 ? UNKNOWN : outside(name);
    },

    callee(_site, standard) {
      const callee = standard();
      return callee.resolved.length > 1 ? { ...callee, resolved: [], ambiguous: callee.resolved } : callee;
    },
  };
}
