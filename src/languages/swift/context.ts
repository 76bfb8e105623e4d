// What only its surroundings explain: the type before `.red`, a closure's `$0`, an argument's label.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import {
  type Defined,
  NOTHING,
  UNKNOWN,
  type Value,
  defined,
  mapOptions,
  outside,
  union,
} from "../../resolve/values.ts";
import { argumentFinder, labelOf } from "../labels.ts";
import { isFunction } from "./extensions.ts";
import { labelOfParameter, matchArguments } from "./overloads.ts";

/** The dot of `.red` or of `.gray(1)`. */
export const isLeadingDot = ({ kind, name }: Expression) => kind === "typeOf" && name === "expected";

function dotOf(value: Expression): number | undefined {
  const { operand } = value.kind === "call" ? value.operand : value;
  return isLeadingDot(operand) ? operand.start : undefined;
}

/** The type itself, whose static members a leading dot names. */
export const typeOfValue = (value: Value): Value =>
  mapOptions(value, (each) =>
    each.is === "instance" ? defined([each.type], each.bound) : each.is === "outside" ? each : UNKNOWN,
  );

export class Context {
  readonly #resolver: Resolver;
  readonly #argumentAt = argumentFinder(dotOf);

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  typeExpectedAt(dot: Expression): Value {
    const { inference, variables } = this.#resolver;
    const [told] = dot.scope.named(".");
    if (!told) return typeOfValue(this.#expectedAsArgument(dot));
    if (told.form !== "returned") return typeOfValue(variables.contentOf(told));
    const callable = dot.scope.enclosing;
    return callable?.returns ? typeOfValue(inference.returnedBy(callable)) : UNKNOWN;
  }

  /** The functions or initialisers that a call names, before any is chosen; or else what it calls. */
  #calledBy(call: Expression): { functions?: Defined | undefined; called: Value } {
    const { evaluator, overloads, types } = this.#resolver;
    const called = evaluator.evaluate(call.operand);
    if (called.is !== "defined") return { called };
    if (isFunction(called.definitions[0]!)) return { functions: called, called };
    const created = types.apply(called, []);
    return { functions: created.is === "instance" ? overloads.constructorsOf(created) : undefined, called: created };
  }

  /** The parameters that an argument may be for: of the functions whose labels fit, or a struct's field. */
  #placesOf(call: Expression, argument: Expression): Value[] {
    const { functions, called } = this.#calledBy(call);
    const parameters = (functions?.definitions ?? []).flatMap((each) => {
      const parameter = each.parameters[matchArguments(each, call)?.indexOf(argument) ?? -1];
      return parameter ? defined([parameter], functions!.bound, functions!.receiver) : [];
    });
    if (parameters.length > 0 || called.is !== "instance" || called.type.kind !== "struct") return parameters;
    const field = called.type.body!.named(labelOf(argument) ?? "").find((each) => each.isVariable);
    return field ? [defined([field], called.bound, called)] : [];
  }

  #expectedAsArgument(dot: Expression): Value {
    const site = this.#argumentAt(dot);
    if (!site) return UNKNOWN;
    const types = this.#placesOf(site.call, site.argument).map((place) => {
      const type = this.#resolver.variables.read(place);
      const isVariadic = place.is === "defined" && place.definitions[0]!.is(Flag.variadic);
      return isVariadic ? this.#resolver.unwrapper.apply(type, "element", dot.file) : type;
    });
    const agreed = union(types);
    return agreed.is === "union" || agreed === NOTHING ? UNKNOWN : agreed;
  }

  /** A label names a parameter that has no other name, or a field in a struct's memberwise initialiser. */
  label(name: Expression): Value {
    const site = this.#argumentAt(name);
    const places = site ? this.#placesOf(site.call, site.argument) : [];
    const isNamed = (each: Definition) =>
      each.kind !== "parameter" || (labelOfParameter(each) === each.name && /^\S+\s*:/.test(each.rawSignature));
    const named = places.flatMap((each) => (each.is === "defined" ? each.definitions.filter(isNamed) : []));
    return named.length > 0 ? defined(named) : outside(`${name.name}:`);
  }

  /** `$0`, `$1` and so on. */
  shorthandParameter({ name, scope }: Expression): Value {
    const { inference, overloads } = this.#resolver;
    const closure = scope.enclosing;
    const signature = closure && inference.signatureOf(inference.expectedOf(closure));
    if (!signature) return UNKNOWN;
    const type = overloads.parameterType(signature, Number(name.slice(1)));
    // `$0` is a pair's first item if the closure also says `$1`.
    return type.is === "tuple" ? UNKNOWN : type;
  }
}
