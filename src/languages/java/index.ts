import { noCallee } from "../../resolve/calls.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { ancestorRules } from "./ancestors.ts";
import { expressionRules } from "./expressions.ts";
import { lookupRules } from "./lookup.ts";
import { OverloadChooser } from "./overloads.ts";
import { packageRules } from "./packages.ts";
import { accessedComponent } from "./records.ts";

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

    callee(call, standard) {
      const component = accessedComponent(resolver, call);
      if (component) return { ...noCallee(), resolved: [...component.definitions] };
      const callee = standard();
      const { resolved, ambiguous, outside, unknownMember } = callee;
      if (resolved.length === 1 && chooser.isDoubtful(resolved[0]!, call))
        return { ...callee, resolved: [], ambiguous: resolved };
      // None of the project's overloads fits, so the method is one that is inherited from outside.
      const isInherited = call.kind === "call" && resolved.length + ambiguous.length + outside.length === 0;
      return isInherited && unknownMember === undefined ? { ...callee, outside: [call.operand.name] } : callee;
    },
  };
}
