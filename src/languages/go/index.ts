import type { Definition } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, defined, instance } from "../../resolve/values.ts";
import { Callees } from "./callees.ts";
import { Interfaces } from "./interfaces.ts";
import { resultFromOutside, standInFor } from "./library.ts";
import { Packages } from "./packages.ts";
import { lookUp, repeatedConstants } from "./scopes.ts";
import { Selectors } from "./selectors.ts";
import { Shapes, isDistinct, isType } from "./shapes.ts";

export const prelude = "go/prelude.go";

export function createRules(resolver: Resolver): Rules {
  const { declarations, evaluator, members, types, variables } = resolver;
  const packages = new Packages(resolver.project);
  const shapes = new Shapes(resolver);
  const selectors = new Selectors(resolver, packages, shapes);
  const callees = new Callees(resolver, shapes, packages.builds);
  const interfaces = new Interfaces(resolver, selectors);
  const repeatedIn = repeatedConstants();

  /** The type's own parameter that a method's receiver gives a new name. */
  function renamedParameter(parameter: Definition): Value {
    const type = parameter.scope.owner && declarations.ownerOf(parameter.scope.owner);
    const position = parameter.scope.definitions.filter(({ form }) => form === "receiver").indexOf(parameter);
    const definition = type && types.parametersOf(type)[position];
    return definition ? { is: "typeParameter", definition } : UNKNOWN;
  }

  return {
    attachesAcrossFiles: true,
    module: (specifier) => packages.imported(specifier),
    importedFiles({ expression }) {
      const imported = evaluator.denote(expression);
      return imported.is === "namespace" ? packages.importedFiles(imported.key).map(({ path }) => path) : [];
    },

    // The package clause declares nothing.
    fits: ({ kind }) => kind !== "package",
    extraName: (scope, name) => (scope.id === 0 ? packages.around(scope.file, name) : undefined),
    lookup: (name, use) => lookUp(resolver, shapes, name, use),
    member(receiver, name, use, from, standard) {
      if (receiver.is === "instance") return selectors.select(receiver, name, from);
      if (receiver.is === "namespace") {
        return /^\p{Lu}/u.test(name) ? packages.member(receiver.key, name, from) : undefined;
      }
      if (receiver.is !== "defined") return standard();
      // A method expression such as `T.Method`.
      const type = isType(receiver.definitions[0]!) ? types.apply(receiver, []) : undefined;
      return type && type.is !== "defined" ? members.find(type, name, use, from) : undefined;
    },

    evaluate(expression, standard) {
      const { kind } = expression;
      if (kind === "unwrap") return shapes.unwrap(expression);
      if (kind === "generic") return shapes.index(evaluator.evaluate(expression.operand), expression.arguments);
      if (kind === "narrowed") return types.evaluate(expression.arguments[0]!);
      if (kind !== "call") return standard();
      const callee = evaluator.evaluate(expression.operand);
      return (callee.is === "outside" ? resultFromOutside(resolver, callee, expression) : undefined) ?? standard();
    },
    read(definition, standard) {
      if (definition.kind === "object") return shapes.typeOfLiteral(definition);
      const repeated = definition.kind === "constant" && repeatedIn(definition.scope).get(definition);
      return repeated ? variables.contentOf(repeated) : standard();
    },
    applyType(base, typeArguments, standard) {
      const standIn = base.is === "outside" && typeArguments.length > 0 && standInFor(resolver, base);
      if (standIn) return types.apply(standIn, typeArguments);
      if (base.is !== "defined") return standard();
      const type = base.definitions[0]!;
      if (type.form === "receiver") return renamedParameter(type);
      if (isDistinct(type)) return instance(type, types.bind(type, typeArguments, base.bound));
      // Of twins, the first is the one in the usual build.
      return base.definitions.length > 1 ? types.apply(defined([type], base.bound), typeArguments) : standard();
    },
    typeParametersOf: (definition, standard) => (definition.hasOwner ? [] : standard()),
    impliedSupertypes: (type) => interfaces.satisfiedBy(type),

    functionalMember: (type) => shapes.underlying(type),
    resultOf: (callable, standard) => (callable.returns ? standard() : (shapes.resultOf(callable) ?? UNKNOWN)),
    callee: (site, standard) => callees.calleeOf(site, standard),
  };
}
