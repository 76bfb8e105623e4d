// Members that a value gets from an implicit class, or from the class that an implicit method converts it to.
import type { Definition, Expression } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Use } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, defined, definitionOf, instance } from "../../resolve/values.ts";
import { NO, YES } from "../java/conversions.ts";
import type { Jvm } from "../jvm/jvm.ts";
import { isImplicit, isScala, parametersOf } from "../jvm/shapes.ts";

function isConversion(definition: Definition): boolean {
  const [from, ...others] = parametersOf(definition);
  if (!from || isImplicit(from) || !others.every(isImplicit)) return false;
  return /^[^(]*\bimplicit\b/.test(definition.rawSignature);
}

export class Conversions {
  readonly #jvm: Jvm;

  constructor(jvm: Jvm) {
    this.#jvm = jvm;
  }

  /** Unknown where a conversion may apply but is not shown to. */
  member(
    receiver: Value,
    member: Expression,
    use: Use,
    isInReach: (conversion: Definition) => boolean,
  ): Value | undefined {
    const { matcher, resolver, subtyping } = this.#jvm;
    const candidates = this.#providing(member.name)
      .map((conversion) => {
        const wanted = matcher.typeOf(parametersOf(conversion)[0]!, new Map());
        return { conversion, wanted, fit: subtyping.fit(receiver, wanted) };
      })
      .filter(({ fit }) => fit !== NO);
    if (candidates.length === 0) return undefined;
    const [only, ...others] = candidates.filter(({ conversion }) => isInReach(conversion));
    // What is outside may have the member itself, so a conversion from any type proves nothing.
    const isUniversal = only?.wanted.is === "typeParameter" && receiver.is === "outside";
    if (!only || others.length > 0 || only.fit !== YES || isUniversal) return UNKNOWN;
    const { conversion, wanted } = only;
    const bound = new Map<Definition, Value>();
    resolver.inference.unify(wanted, receiver, resolver.types.parametersOf(conversion), bound);
    const converted = conversion.hasMembers
      ? instance(conversion, bound)
      : this.#jvm.applications.resultOf(defined([conversion], bound));
    return resolver.members.find(converted, member.name, use, member.file);
  }

  /** The conversions to the classes that declare a member of this name. */
  readonly #providing = cached((name: string) => {
    const owners = this.#jvm.resolver.declarations.defined(name).flatMap(({ scope }) => scope.owner ?? []);
    return [...new Set(owners)].filter((each) => each.hasMembers && isScala(each)).flatMap(this.#conversionsTo);
  });

  readonly #conversionsTo = cached((type: Definition): readonly Definition[] => {
    if (isConversion(type)) return [type];
    const { resolver } = this.#jvm;
    const methods = type.name ? resolver.filesWith(type.name, "mentioned").flatMap(this.#conversionsIn) : [];
    return methods.filter(({ returns }) => returns && definitionOf(resolver.types.evaluate(returns)) === type);
  });

  readonly #conversionsIn = cached((file: Definition["file"]) =>
    file.language === "scala" ? file.definitionsOfKind(["function", "method"]).filter(isConversion) : [],
  );
}
