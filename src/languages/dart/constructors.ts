// Constructors, and which parameter an argument is for. The unnamed constructor has its class's name.
import type { Definition, Expression } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Defined, UNKNOWN, type Value, defined, outside } from "../../resolve/values.ts";
import { labelOf, withoutLabel } from "../labels.ts";

export const isConstructor = ({ kind }: Definition) => kind === "constructor";
export const isUnnamed = (constructor: Definition) => constructor.name === constructor.parent?.name;

/** `A.named`, or for `A.new` the class. Constructors are not inherited. */
export function constructorNamed(type: Definition, bound: Defined["bound"], name: string): Defined | undefined {
  if (name === "new") return defined([type], bound);
  const found = type.body?.named(name).find(isConstructor);
  return found && defined([found], bound);
}

/** `this.size` is passed as `size`. */
const nameOf = (parameter: Definition) => (parameter.form === "field" ? parameter.value?.name : parameter.name);

export function argumentsFor({ parameters }: Definition, call: Expression): Expression[] {
  const positional = call.arguments.filter((each) => labelOf(each) === undefined);
  return parameters.map((parameter, index) => {
    const argument = positional[index] ?? call.arguments.find((each) => labelOf(each) === nameOf(parameter));
    return argument ? withoutLabel(argument) : call.file.expression(0);
  });
}

/** A label names a parameter, or the field that the parameter sets. */
export function labelled({ calls, evaluator }: Resolver, label: Expression, call: Expression): Value {
  const { resolved, unknownMember } = calls.calleeOf(call);
  const parameter = resolved[0]?.parameters.find((each) => nameOf(each) === label.name);
  if (parameter) return parameter.form === "field" ? evaluator.denote(parameter.value!) : defined([parameter]);
  return unknownMember === undefined ? outside(`${label.name}:`) : UNKNOWN;
}
