// What arrays and hashes hold, and what blocks are given. A literal is a tuple of its elements, or of a hash's values.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, mapOptions, union } from "../../resolve/values.ts";

type Collection = Extract<Value, { is: "tuple" }>;

const words = (text: string) => new Set(text.trim().split(/\s+/));
const PICKING = words("first last pop shift sample find detect min max min_by max_by fetch at");
const KEEPING = words(`
  select filter reject find_all sort sort_by reverse uniq compact take drop take_while drop_while shuffle to_a each
  each_with_index reverse_each
`);
const MAPPING = words("map collect filter_map");
const VISITING = words("any? all? none? one? count sum group_by partition flat_map each_with_object to_h");
const PASSING_SELF = words("tap then yield_self");

const elementOf = ({ items }: Collection) => (items.length > 0 ? union(items) : UNKNOWN);
const arrayOf = (element: Value): Value => ({ is: "tuple", type: "Array", items: [element] });

/** What a core method of an array or hash gives; undefined where the table does not say. */
export function resultOnCollection({ inference }: Resolver, receiver: Collection, call: Expression): Value | undefined {
  const { name } = call.operand;
  const element = elementOf(receiver);
  if (receiver.type === "Hash") return name === "values" ? arrayOf(element) : name === "fetch" ? element : undefined;
  const last = call.arguments.at(-1);
  const block = last?.kind === "definition" ? last.definition : undefined;
  // `first(2)` is an array.
  if (PICKING.has(name)) return last && !block && name !== "fetch" && name !== "at" ? arrayOf(element) : element;
  if (MAPPING.has(name)) return arrayOf(block ? inference.returnedBy(block) : UNKNOWN);
  return KEEPING.has(name) ? arrayOf(element) : undefined;
}

function givenByCollection(receiver: Collection, name: string): Value[] {
  const element = elementOf(receiver);
  if (receiver.type === "Hash") {
    return name === "each_value" ? [element] : name === "each" || name === "each_pair" ? [UNKNOWN, element] : [];
  }
  if (name === "inject" || name === "reduce") return [UNKNOWN, element];
  return [PICKING, KEEPING, MAPPING, VISITING].some((names) => names.has(name)) ? [element] : [];
}

/** The argument lists of a method's `yield`s, also of those in its blocks. */
function yieldsOf(method: Definition): Expression[] {
  return (method.body?.definitions ?? []).flatMap((each) =>
    each.name === "yield" ? (each.value ?? []) : each.is(Flag.closure) ? yieldsOf(each) : [],
  );
}

/** What a block's parameter is given by the call that the block belongs to. */
export function blockParameter({ evaluator, types, unwrapper }: Resolver, parameter: Definition): Value {
  const block = parameter.scope.owner;
  const callee = block?.context?.operand;
  if (!block || !callee || parameter.is(Flag.variadic | Flag.optional)) return UNKNOWN;
  const { parameters } = block;
  const index = parameters.indexOf(parameter);
  // Several parameters take a single array apart.
  const pick = (given: readonly Value[]) => {
    const isTakenApart = given.length === 1 && parameters.length > 1 && !callee.name.startsWith("each_with_");
    if (!isTakenApart) return given[index] ?? UNKNOWN;
    return mapOptions(given[0]!, (only) => {
      if (only.is !== "tuple") return index === 0 ? only : UNKNOWN;
      return only.items[index] ?? unwrapper.apply(only, "element", block.file);
    });
  };
  const receiver = callee.kind === "member" ? evaluator.evaluate(callee.operand) : undefined;
  if (receiver && PASSING_SELF.has(callee.name)) return pick([receiver]);
  if (receiver?.is === "tuple") return pick(givenByCollection(receiver, callee.name));
  return mapOptions(evaluator.denote(callee), (method) => {
    const yields = method.is === "defined" ? method.definitions.flatMap(yieldsOf) : [];
    if (method.is !== "defined" || yields.length === 0) return UNKNOWN;
    const given = yields.map((list) => pick(list.arguments.map((each) => evaluator.evaluate(each))));
    return types.substitute(union(given), method.bound, method.receiver);
  });
}
