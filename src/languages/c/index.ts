// C and C++, which resolve across each other.
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { UNKNOWN, outside } from "../../resolve/values.ts";
import { Callees } from "./callees.ts";
import { conversionCost } from "./conversions.ts";
import { IncludePaths } from "./include-paths.ts";
import { Linker } from "./linker.ts";
import { Lookup, fits } from "./lookup.ts";
import { Namespaces } from "./namespaces.ts";
import { valueRules } from "./pointers.ts";
import { Visibility, isInternal } from "./visibility.ts";

export const prelude = "cpp/prelude.hpp.txt";

export function createRules(resolver: Resolver): Rules {
  const { project } = resolver;
  const includePaths = new IncludePaths(project);
  const visibility = new Visibility(project, includePaths);
  const namespaces = new Namespaces(resolver, visibility);
  const linker = new Linker(resolver, namespaces, visibility);
  const lookup = new Lookup(resolver, namespaces, visibility, linker);
  const callees = new Callees(resolver, namespaces, visibility, linker);

  return {
    module(include) {
      const paths = includePaths.candidates(include);
      if (paths.length === 0 && include.name.startsWith("<")) return outside(include.name);
      const file = paths.length === 1 ? project.source(paths[0]!) : undefined;
      return file ? { is: "module", file } : UNKNOWN;
    },
    importedFiles({ expression }) {
      const paths = includePaths.candidates(expression);
      return paths.length === 1 ? paths : [];
    },
    isExported: (definition) => !isInternal(definition),

    fits,
    implicitSelf: true,
    lookup: (name, use) => lookup.name(name, use),
    member: (receiver, name, use, from, standard) =>
      lookup.member(receiver, name, use, from, standard) ??
      // In `Random dice(test::seed());` the argument reads as a type.
      (use === "type" ? lookup.member(receiver, name, "call", from, standard) : undefined),

    ...valueRules(resolver),

    callOperator: "operator()",
    overloads: "best",
    conversionCost: conversionCost(resolver),
    implementationOf: (declaration) => linker.implementationOf(declaration),
    callee: (site, standard) => callees.of(site, standard),
  };
}
