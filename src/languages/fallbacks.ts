// Twins of which a test at load time picks one. The queries mark as optional those for an older version, another
// platform or a missing library.
import { type Definition, type Expression, Flag } from "../native/facts/index.ts";
import { type Callee, noCallee } from "../resolve/calls.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { type Value, optionsOf } from "../resolve/values.ts";

const isFallback = (definition: Definition) => definition.is(Flag.optional);

function withoutFallbacks(option: Value): Value[] {
  if (option.is !== "defined") return [option];
  const definitions = option.definitions.filter((each) => !isFallback(each));
  return definitions.length > 0 ? [{ ...option, definitions }] : [];
}

/** Where a call also has a usual target, its fallbacks are only possible ones. */
export function preferUsual({ calls, evaluator }: Resolver, callee: Callee, site: Expression): Callee {
  if (!callee.resolved.some(isFallback)) return callee;
  const options = optionsOf(evaluator.denote(site.kind === "call" ? site.operand : site));
  const usual = noCallee();
  for (const option of options.flatMap(withoutFallbacks)) {
    calls.add(usual, option, site);
    // The usual branch may say `input = input`, which seems to lead back to the fallback.
    if (option.is === "defined" && usual.resolved.some(isFallback)) usual.resolved = [...option.definitions];
  }
  if (usual.resolved.length + usual.outside.length === 0) return callee;
  const others = callee.resolved.filter((each) => !usual.resolved.includes(each));
  return { ...callee, ...usual, ambiguous: [...usual.ambiguous, ...others] };
}
