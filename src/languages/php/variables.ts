// Which variable a `$name` is, and what variables and properties hold.
import { groupBy } from "../../group-by.ts";
import { type Definition, type Expression, Flag, type Scope } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { reaching } from "../../resolve/reaching.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { NOTHING, UNKNOWN, type Value, defined, optionsOf, union } from "../../resolve/values.ts";
import type { PhpDoc } from "./phpdoc.ts";

/** Several `@var` comments may stand in a row before the statement that they speak of. */
const LINES_TO_STATEMENT = 3;
const MAX_ASSIGNMENTS = 12;

export const isVariable = (expression: Expression) => expression.kind === "name" && expression.is(Flag.hoisted);

/** A closure sees the variables around it, and a function or method does not. */
const around = (scope: Scope) => (scope.owner?.name || scope.owner?.hasMembers ? undefined : scope.parent);

const holdsVariable = (each: Definition) =>
  each.isVariable && !each.hasOwner && each.kind !== "constant" && each.kind !== "field";

/** A doc comment's type is the more exact, but the code's is checked: it wins where the comment names no class. */
export function preferDocumented(
  documented: Value | undefined,
  declared: Expression | undefined,
  standard: () => Value,
): Value {
  const namesClass = (option: Value) => option.is === "instance" || option.is === "typeParameter";
  if (documented && (!declared || optionsOf(documented).some(namesClass))) return documented;
  return standard();
}

export function variableRules({ declarations, evaluator, types }: Resolver, docs: PhpDoc) {
  const variablesIn = cached((scope: Scope) => groupBy(scope.definitions.filter(holdsVariable), ({ name }) => name));

  function lookUp({ name, scope: from, start }: Expression): Value {
    for (let scope: Scope | undefined = from; scope; scope = around(scope)) {
      const variables = reaching(variablesIn(scope).get(name) ?? [], start, true);
      if (variables.length > 0) return defined(variables);
    }
    return UNKNOWN;
  }

  /** The type that the last `@var` before a use gives, unless the variable was set again since. */
  function asserted(use: Expression): Value | undefined {
    const assertion = docs
      .assertionsIn(use.scope)
      .get(use.name)
      ?.findLast(({ start }) => start < use.start);
    if (!assertion) return undefined;
    const since = use.scope
      .named(use.name)
      .filter((each) => each.nameStart > assertion.start && each.visibleFrom <= use.start);
    const holds = since.length === 0 || (since.length === 1 && since[0]!.line <= assertion.line + LINES_TO_STATEMENT);
    return holds ? types.evaluate(assertion.type) : undefined;
  }

  /** A property with no type holds what its class assigns to it. */
  function assignedTo(field: Definition): Value {
    const assignments = (field.parent ? declarations.ownMembers(field.parent, field.name) : []).filter(
      (each) => each.hasOwner,
    );
    if (assignments.length > MAX_ASSIGNMENTS) return UNKNOWN;
    const value = union([field, ...assignments].flatMap((each) => (each.value ? evaluator.evaluate(each.value) : [])));
    return value === NOTHING ? UNKNOWN : value;
  }

  function read(variable: Definition, standard: () => Value): Value {
    const documented = docs.typeOf(variable);
    if (documented) return preferDocumented(types.evaluate(documented), variable.type, standard);
    if (variable.form === "case" && variable.parent) return types.selfOf(variable.parent);
    if (variable.type) return types.evaluate(variable.type);
    // A parameter's type does not bind what is assigned to it later.
    if (variable.kind === "assignment") return variable.value ? evaluator.evaluate(variable.value) : UNKNOWN;
    return variable.kind === "field" && !variable.hasOwner && variable.form !== "also"
      ? assignedTo(variable)
      : standard();
  }

  return { asserted, lookUp, read };
}
