// What the surroundings of a lambda say of its parameters and its receiver.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { Memo } from "../../resolve/memo.ts";
import { type Defined, NOTHING, UNKNOWN, type Value, defined } from "../../resolve/values.ts";
import type { Jvm } from "./jvm.ts";
import { receiverOf } from "./shapes.ts";
import type { Passed } from "./sites.ts";

export class Lambdas {
  readonly #jvm: Jvm;
  /** A function type; unknown if the lambda goes to code that we cannot see; nothing if no type is expected. */
  readonly #expected: Memo<Definition, Value>;

  constructor(jvm: Jvm) {
    this.#jvm = jvm;
    this.#expected = new Memo(
      jvm.resolver.recursion,
      (lambda: Definition) => this.#findExpected(lambda),
      () => UNKNOWN,
    );
  }

  #findExpected(lambda: Definition): Value {
    const { inference } = this.#jvm.resolver;
    const passed = this.#jvm.sitesIn(lambda.file).argumentOf(lambda);
    if (passed) return this.#signatureFor(passed) ?? UNKNOWN;
    return inference.signatureOf(inference.expectedOf(lambda)) ?? NOTHING;
  }

  #signatureFor({ call, value }: Passed): Defined | undefined {
    const { applications, resolver } = this.#jvm;
    const { evaluator, inference, types } = resolver;
    const { matches, applies } = applications.at(call);
    // `Listener { … }` makes an instance of a functional interface.
    if (matches.length === 0) return inference.signatureOf(types.apply(evaluator.evaluate(call.operand), []));
    const wantedBy = matches.map(({ pairs }) => pairs.find((each) => each.value.id === value.id)?.wanted);
    const [wanted] = wantedBy;
    if (!applies || !wanted || (matches.length > 1 && !this.#agree(wantedBy))) return undefined;
    return inference.signatureOf(types.substitute(wanted, applications.bindingsOf(matches[0]!, call, value)));
  }

  /** Whether overloads that cannot be told apart hand a lambda the same things. */
  #agree(wanted: readonly (Value | undefined)[]): boolean {
    const { resolver, subtyping } = this.#jvm;
    const given = wanted.map((each) => {
      const signature = each && resolver.inference.signatureOf(each);
      return signature && [this.#receiverIn(signature), ...this.#parametersIn(signature)];
    });
    const areSame = (a: Value, b: Value) => a === b || subtyping.areSame(a, b);
    return given.every(
      (each) => each?.length === given[0]?.length && each?.every((type, at) => areSame(type, given[0]![at]!)),
    );
  }

  #parametersIn(signature: Defined): Value[] {
    const { overloads } = this.#jvm.resolver;
    return signature.definitions[0]!.parameters.map((_, at) => overloads.parameterType(signature, at));
  }

  #receiverIn({ definitions, bound }: Defined): Value {
    const receiver = receiverOf(definitions[0]!);
    return receiver ? this.#jvm.matcher.typeOf(receiver, bound) : NOTHING;
  }

  /** What `this` is in a Kotlin lambda; nothing if it has no receiver of its own. */
  receiverOf(lambda: Definition): Value {
    const expected = this.#expected.get(lambda);
    return expected.is === "defined" ? this.#receiverIn(expected) : expected;
  }

  /** A Kotlin lambda that is known to take nothing leaves `it` to the one around it. */
  takesNothing(lambda: Definition): boolean {
    const expected = this.#expected.get(lambda);
    return expected.is === "nothing" || (expected.is === "defined" && expected.definitions[0]!.parameters.length === 0);
  }

  /** For a variable whose type is not written and comes from its surroundings. Undefined for any other. */
  parameterValue(variable: Definition): Value | undefined {
    const { resolver } = this.#jvm;
    const owner = variable.scope.enclosing;
    if (owner && variable.form === "self") return resolver.types.selfOf(owner);
    if (owner && variable.form === "accessor") return resolver.variables.read(defined([owner]));
    if (!owner || variable.kind !== "parameter" || variable.type || variable.is(Flag.receiver)) return undefined;
    const expected = this.#expected.get(owner);
    const given = expected.is === "defined" ? this.#parametersIn(expected) : [];
    // Scala's cases take several parameters as one tuple, and its lambdas one tuple as several.
    if (variable.form === "cases" && given.length > 1) return { is: "tuple", type: "Product", items: given };
    const [first] = given;
    const items = first?.is === "tuple" && given.length === 1 && owner.parameters.length > 1 ? first.items : given;
    return items[owner.parameters.indexOf(variable)] ?? UNKNOWN;
  }

  placeholderValue(placeholder: Expression): Value {
    const passed = this.#jvm.sitesIn(placeholder.file).argumentAround(placeholder);
    const signature = passed && this.#signatureFor(passed);
    return (signature && this.#parametersIn(signature)[0]) ?? UNKNOWN;
  }
}
