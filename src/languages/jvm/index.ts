// Java, Kotlin and Scala are one family. Java's rules are the base, and a tree with only Java gets just those.
import type { Definition, Expression } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { definitionOf, optionsOf } from "../../resolve/values.ts";
import * as java from "../java/index.ts";
import { supertypesOf, withMixinOrder } from "./ancestors.ts";
import { spellingsOf } from "./interop.ts";
import { Jvm } from "./jvm.ts";
import { fits, isCallOperator, isJava, typeParametersOfExtension } from "./shapes.ts";
import { visibleFrom } from "./twins.ts";

export const { prelude } = java;

const hasOnlyJava = ({ project, family }: Resolver) =>
  project.paths.every((path) => path.endsWith(".java") || project.familyAt(path) !== family.name);

export function createRules(resolver: Resolver): Rules {
  const base = java.createRules(resolver);
  if (hasOnlyJava(resolver)) return base;
  const { evaluator } = resolver;
  const jvm = new Jvm(resolver, base);

  /** Java's own rules decide a call unless it is written in, or reaches into, one of the other languages. */
  function isJavaCall(call: Expression): boolean {
    if (!isJava(call)) return false;
    const named = call.operand.kind === "generic" ? call.operand.operand : call.operand;
    const callee = evaluator.denote(named);
    return callee.is !== "defined" || callee.definitions.every(isJava);
  }
  const isCall = ({ kind }: Expression) => kind === "call" || kind === "new";
  const areJava = (definitions: readonly Definition[], call: Expression | undefined) =>
    (!call || isJava(call)) && definitions.every(isJava);

  return {
    ...base,
    visibleFrom,
    spellingsOf,
    isCallOperator,
    isOpen: ({ kind }) => kind === "namespace",
    unwrap: { element: [...base.unwrap!.element!, ["entrySet", "iterator", "next"]] },
    fits: (definition, use) => (isJava(definition) ? base.fits!(definition, use) : fits(definition, use)),
    typeParametersOf: (definition, standard) => [...typeParametersOfExtension(definition), ...standard()],

    lookup: (name, use, standard) =>
      isJava(name) ? base.lookup!(name, use, standard) : jvm.lookupIn(name.file).name(name, use),
    lookupMember: (member, use, standard) =>
      isJava(member) ? standard() : jvm.lookupIn(member.file).member(member, use, standard),
    member: (receiver, name, use, from, standard) => jvm.interop.member(receiver, name, use, from, standard),

    importedFiles(entry, standard) {
      // A function's overloads may be spread over the files of its package.
      const all = () =>
        optionsOf(evaluator.denote(entry.expression))
          .flatMap((option) => (option.is === "defined" ? option.definitions : []))
          .flatMap(({ file }) => (file.isOutside ? [] : file.path));
      if (isJava(entry.expression)) return jvm.interop.facadeFiles(entry) ?? base.importedFiles!(entry, standard);
      const specifier = jvm.packageNamedBy(entry.expression) ?? entry.specifier;
      const owner = entry.expression.kind === "member" && definitionOf(evaluator.denote(entry.expression.operand));
      return owner && owner.kind === "namespace" ? all() : base.importedFiles!({ ...entry, specifier }, all);
    },

    supertypesOf: (type, standard) =>
      isJava(type) ? base.supertypesOf!(type, standard) : supertypesOf(resolver, type, standard()),
    linearize: (type, supertypes) => base.linearize!(type, withMixinOrder(type, supertypes)),

    evaluate(expression, standard) {
      if (isCall(expression) && !isJavaCall(expression)) return jvm.applications.valueOf(expression);
      const asInJava = () => base.evaluate!(expression, standard);
      return isJava(expression) ? asInJava() : jvm.expressions.evaluate(expression, standard, asInJava);
    },
    read: (variable, standard) =>
      (!isJava(variable) && jvm.lambdas.parameterValue(variable)) || base.read!(variable, standard),
    applyType: (type, typeArguments, standard) =>
      definitionOf(type)?.form === "opaque"
        ? jvm.expressions.opaqueType(definitionOf(type)!)
        : base.applyType!(type, typeArguments, standard),

    bareCallTest: (file) => (file.language === "java" ? undefined : (each) => jvm.applications.isBareCall(each)),
    choose: (callee, call, standard) =>
      areJava(callee.definitions, call)
        ? base.choose!(callee, call, standard)
        : jvm.matcher.best(callee, call ? [call] : []).matches.map(({ definition }) => definition),
    call: (callee, call, standard) =>
      areJava(callee.definitions, call) ? base.call!(callee, call, standard) : standard(),
    callee: (site, standard) => (isJavaCall(site) ? base.callee!(site, standard) : jvm.applications.calleeOf(site)),
  };
}
