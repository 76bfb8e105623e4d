// Mixins that are applied from outside the class, as in `Base.prepend Extra` or `Base.send(:include, Extra)`.
import { type Definition, Expression } from "../../native/facts/index.ts";
import type { Supertype } from "../../resolve/hierarchy.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definitionOf } from "../../resolve/values.ts";
import { constantAt, constantUnder } from "./constants.ts";

/** The facts hold each such call as an unlisted definition of this name, so that only their files need be loaded. */
const APPLICATION = "::";

export class AppliedMixins {
  readonly #resolver: Resolver;
  #calls: readonly Expression[] | undefined;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  get #all(): readonly Expression[] {
    return (this.#calls ??= this.#resolver.declarations.all(APPLICATION).flatMap(({ value }) => value ?? []));
  }

  onto(type: Definition): Supertype[] {
    const calls = this.#all.filter((call) => hostNameOf(call) === type.name && this.#hostOf(call) === type);
    return calls.flatMap(({ operand: { name: form }, arguments: modules }) =>
      modules.map((module) => ({
        form,
        value: this.#resolver.types.apply(constantAt(this.#resolver, module), []),
        expression: new Expression("supertype", 0, form, module.scope, module.start, module),
      })),
    );
  }

  /** The classes and modules that one is applied to. */
  hostsOf(module: Definition): Definition[] {
    const isIt = (each: Expression) =>
      each.name === module.name && definitionOf(constantAt(this.#resolver, each)) === module;
    return this.#all.flatMap((call) => (call.arguments.some(isIt) && this.#hostOf(call)) || []);
  }

  #hostOf({ operand }: Expression): Definition | undefined {
    const host =
      operand.kind === "member"
        ? constantAt(this.#resolver, operand.operand)
        : constantUnder(this.#resolver, "", "Object");
    return definitionOf(host);
  }
}

/** An `include` at the top level goes into Object. */
const hostNameOf = ({ operand }: Expression) => (operand.kind === "member" ? operand.operand.name : "Object");
