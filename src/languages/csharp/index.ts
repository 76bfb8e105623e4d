import { groupBy } from "../../group-by.ts";
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { type Callee, noCallee } from "../../resolve/calls.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { UNKNOWN, definitionOf } from "../../resolve/values.ts";
import { ancestorRules } from "./ancestors.ts";
import { Binder } from "./binder.ts";
import { Conversions } from "./conversions.ts";
import { expressionRules } from "./expressions.ts";
import { Extensions } from "./extensions.ts";
import { lookupRules } from "./lookup.ts";
import { Namespaces, fileNamespaceOf } from "./namespaces.ts";
import { calledName } from "./signatures.ts";
import { Targets } from "./targets.ts";

export const prelude = "csharp/prelude.cs.txt";

export function createRules(resolver: Resolver): Rules {
  const { calls, declarations, evaluator } = resolver;
  const namespaces = new Namespaces(resolver);
  const conversions = new Conversions(resolver);
  const extensions = new Extensions(resolver, namespaces, conversions);
  const binder: Binder = new Binder(resolver, conversions, extensions, (creation) => targets.typeOfCreation(creation));
  const targets = new Targets(resolver, binder);
  const { fits, lookup, lookupMember } = lookupRules(resolver, namespaces);

  function callee(site: Expression, standard: () => Callee): Callee {
    const group = binder.groupOf(site);
    const created = site.kind === "new" ? binder.createdBy(site) : undefined;
    if (!group && !created) return standard();
    const found = noCallee();
    const chosen = [...new Set(binder.matchesOf(site).map(({ method }) => method))];
    if (created?.is === "instance") found.creates = [created.type];
    for (const each of chosen.length === 0 && created?.is === "instance" ? [created.type] : chosen) {
      if (each.file.isOutside) found.outside.push(each.hasMembers ? each.name : `${each.parent!.name}.${each.name}`);
      else (chosen.length > 1 ? found.ambiguous : found.resolved).push(resolver.rules.implementationOf!(each) ?? each);
    }
    if (created?.is === "outside") found.outside.push(created.name);
    if (created?.is === "unknown" && site.name === "") found.unknownMember = calledName(site).name;
    if (chosen.length > 0 || created) return found;
    // None of the overloads that are seen takes these arguments.
    const { name } = group!.definitions[0]!;
    return binder.mayBeOutside(group!) ? { ...found, outside: [name] } : { ...found, unknownMember: name };
  }

  /** The files of the types and extension methods that a file names, by their namespace. */
  const usedFilesOf = cached((file: SourceFile) => {
    const used = file.expressions(["name", "member"]).flatMap((each): Definition[] => {
      const mayBeType = each.kind === "name" && !each.is(Flag.imported);
      const type = mayBeType ? definitionOf(evaluator.denote(each)) : undefined;
      return type?.hasMembers ? [type] : [];
    });
    const extending = file.expressions(["call"]).flatMap((call) => {
      const { name } = calledName(call);
      const named = extensions.named(name).filter((each) => !each.file.isOutside);
      const { resolved, ambiguous, unknownMember } = named.length > 0 ? calls.calleeOf(call) : noCallee();
      return named.filter((each) => unknownMember !== undefined || [...resolved, ...ambiguous].includes(each));
    });
    return groupBy(new Set([...used, ...extending]), (each) =>
      each.hasMembers ? declarations.namespaceKeyOf(each.scope) : extensions.namespaceOf(each),
    );
  });

  return {
    ...ancestorRules(resolver, namespaces),
    ...expressionRules(resolver, binder, conversions, targets),
    overloads: "best",
    inheritsOverloads: true,
    fits,
    callee,
    module: () => UNKNOWN,
    isOpen: ({ kind }) => kind === "namespace",
    namespaceOf: (file) => (file.isOutside ? undefined : fileNamespaceOf(file)),
    spellingsOf: ({ name, hasMembers }) =>
      hasMembers && /.Attribute$/.test(name) ? [name.slice(0, -"Attribute".length)] : [],
    lookup: (name, use) => (name.is(Flag.optional) ? targets.parameterNamed(name) : lookup(name, use)),

    lookupMember(member, use, standard) {
      const own = lookupMember(member, use, standard);
      return use === "call" ? extensions.withExtensions(member, own) : own;
    },

    // A namespace is spread over many files, and a using loads those that this file needs of them.
    importedFiles({ expression, bindings: [using] }, standard) {
      if (using?.kind !== "wildcard" || using.is(Flag.static)) return standard();
      const used = usedFilesOf(expression.file);
      const keys = namespaces.openedBy(expression);
      const paths = keys.flatMap((key) => used.get(key) ?? []).map(({ file }) => file.path);
      // An import of the file itself makes no edge, where one of nothing would pass for a library's.
      const isOurs = (key: string) =>
        declarations.all(key).some(({ kind }) => kind === "namespace" || kind === "package");
      return paths.length === 0 && keys.some(isOurs) ? [expression.file.path] : paths.sort();
    },
  };
}
