// What a call reaches, where that is not simply the method of its name.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { type Callee, noCallee } from "../../resolve/calls.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, definitionOf, instance, optionsOf } from "../../resolve/values.ts";
import { preferUsual } from "../fallbacks.ts";
import { methodAround } from "./methods.ts";

export function calleeOf(resolver: Resolver, site: Expression, standard: () => Callee): Callee {
  const named = site.kind === "call" ? site.operand : site;
  if (named.name === "new") return creation(resolver, named, site);
  if (site.is(Flag.written) && named.kind === "member") return setter(resolver, named, site);
  const callee = preferUsual(resolver, standard(), site);
  const method = callee.unknownMember === "super" ? methodAround(site.scope) : undefined;
  if (method) callee.unknownMember = method.name;
  return callee.resolved.length > 1 ? withoutRivals(resolver, callee) : callee;
}

/** Of one class's methods of one name, only the last to be loaded is in force, and nothing here tells which. */
function withoutRivals({ declarations }: Resolver, callee: Callee): Callee {
  const classes = callee.resolved.map((method) => {
    const container = declarations.containerOf(method);
    return container && declarations.canonical(container);
  });
  const rivals = callee.resolved.filter((_, at) => classes.indexOf(classes[at]) !== classes.lastIndexOf(classes[at]));
  const resolved = callee.resolved.filter((each) => !rivals.includes(each));
  return { ...callee, resolved, ambiguous: [...callee.ambiguous, ...rivals] };
}

/** `box.size, box.name = pair` */
function setter({ calls, evaluator, members }: Resolver, { operand, name, file }: Expression, site: Expression) {
  const callee = noCallee();
  const method = members.of(evaluator.evaluate(operand), `${name}=`, "call", file);
  if (!calls.add(callee, method, site)) callee.unknownMember = `${name}=`;
  return callee;
}

/** Ruby's own `new` stands for the class that it is sent to. */
function creation(resolver: Resolver, named: Expression, site: Expression): Callee {
  const callee = noCallee();
  for (const option of optionsOf(resolver.evaluator.denote(named))) {
    const isCore = option.is === "defined" && option.definitions[0]!.file.isOutside;
    const target = isCore ? (option.receiver ?? UNKNOWN) : option;
    const prepended = isCore ? prependedInitializer(resolver, definitionOf(target), site) : undefined;
    if (prepended) {
      callee.resolved.push(prepended);
      (callee.creates ??= []).push(definitionOf(target)!);
    } else if (!resolver.calls.add(callee, target, site)) callee.unknownMember = "new";
  }
  return callee;
}

function prependedInitializer(resolver: Resolver, type: Definition | undefined, { file }: Expression) {
  const { declarations, hierarchy, members } = resolver;
  if (!type || !hierarchy.supertypesOf(type).some(({ form }) => form === "prepend")) return undefined;
  const first = definitionOf(members.find(instance(type), "initialize", "call", file));
  return first && declarations.containerOf(first)?.kind === "module" ? first : undefined;
}
