import { type Expression, Flag } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, definitionOf, optionsOf, outside, union } from "../../resolve/values.ts";
import { Containers } from "./containers.ts";
import { Dispatch } from "./dispatch.ts";
import { Expressions } from "./expressions.ts";
import { Methods } from "./methods.ts";
import { Modules, isModuleDeclaration, moduleValue, scopeOfModule } from "./modules.ts";
import { NAMESPACES, Paths } from "./paths.ts";
import { preludeName } from "./standard.ts";
import { Structs } from "./structs.ts";
import { Traits } from "./traits.ts";

export const prelude = "rust/prelude.rs.txt";

export function createRules(resolver: Resolver): Rules {
  const modules = new Modules(resolver.project);
  const paths = new Paths(resolver, modules);
  const traits = new Traits(resolver, paths);
  const methods = new Methods(resolver, modules, traits);
  const containers = new Containers(resolver, traits);
  const structs = new Structs(resolver);
  const expressions = new Expressions(resolver, containers, structs);
  const dispatch = new Dispatch(resolver, modules, traits);

  /** `mod name;` or `extern crate name;` */
  function module(specifier: Expression): Value {
    const { name, file, scope } = specifier;
    if (specifier.detail !== "mod") {
      return name === "self" ? moduleValue(file.top) : (paths.dependency(name, file) ?? outside(name));
    }
    const declaration = scope.named(name).find((each) => isModuleDeclaration(each) && each.value === specifier);
    const files = declaration ? modules.filesOf(declaration) : [];
    return files.length > 0 ? union(files.map(({ top }) => moduleValue(top))) : UNKNOWN;
  }

  /** The file of the last module on a path, or of the enum whose variants it names. */
  function filesOnPath(path: Expression, isWildcard = false): string[] {
    const files = optionsOf(resolver.evaluator.denoteAs(path, "type")).flatMap((value) => {
      const named = definitionOf(value);
      const isOfEnum = named?.kind === "variant" || (named?.kind === "enum" && isWildcard);
      const file = scopeOfModule(value)?.file ?? (isOfEnum || path.kind === "name" ? named?.file : undefined);
      return file && !file.isOutside ? file.path : [];
    });
    return files.length > 0 || path.kind !== "member" ? files : filesOnPath(path.operand);
  }

  return {
    module,
    importedFiles: ({ expression, bindings }) => filesOnPath(expression, bindings[0]?.kind === "wildcard"),
    preludeName: cached(preludeName),
    hasExtensions: true,

    lookup: (name, use) => (name.is(Flag.hidden) ? structs.fieldOf(name) : paths.lookup(name, use)),
    member(receiver, name, use, from, standard) {
      const inside = scopeOfModule(receiver);
      if (!inside) return receiver.is === "nothing" ? standard() : methods.find(receiver, name, use, from);
      for (const namespace of NAMESPACES[use]) {
        const found = paths.inModule(inside, name, namespace);
        if (found) return found;
      }
      return paths.fromOutsideWildcard(inside, name);
    },

    evaluate: (expression, standard) => expressions.evaluate(expression, standard),
    read: (definition, standard) =>
      definition.kind === "variable" ? containers.completed(definition, standard()) : standard(),
    applyType: (base, typeArguments, standard) => traits.applyType(base, typeArguments, standard),
    typeParametersOf: (generic, standard) => traits.typeParametersOf(generic, standard()),
    supertypesOf: (_, standard) => traits.withAssociatedTypes(standard()),

    functionalMember: (type) => containers.functionIn(type),
    callee: (site, standard) => dispatch.calleeOf(site, standard),
    call: (callee, call, standard) => expressions.call(callee, call, standard),
  };
}
