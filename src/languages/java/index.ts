import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { ancestorRules } from "./ancestors.ts";
import { expressionRules } from "./expressions.ts";
import { lookupRules } from "./lookup.ts";
import { OverloadChooser } from "./overloads.ts";
import { packageRules } from "./packages.ts";

export const prelude = "java/prelude.java";

export function createRules(resolver: Resolver): Rules {
  const chooser = new OverloadChooser(resolver);
  return {
    ...packageRules(resolver),
    ...lookupRules(resolver),
    ...ancestorRules(resolver),
    ...expressionRules(resolver),
    overloads: "best",
    inheritsOverloads: true,
    choose: (callee, call) => chooser.choose(callee, call),
  };
}
