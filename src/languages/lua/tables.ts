// Tables as modules and classes: what owns a function, and where a metatable sends a missing field.
//
// A table itself is a `defined` value. What has it as its metatable's `__index` is an instance of it.
import { groupBy } from "../../group-by.ts";
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import type { Supertype } from "../../resolve/hierarchy.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import {
  NOTHING, UNKNOWN, type Value, defined, definitionOf, instance, intersection, mapOptions, optionsOf,
} from "../../resolve/values.ts"; // prettier-ignore
import { type Annotations, classNameOf } from "./annotations.ts";
import { declarationOf, functionAround } from "./variables.ts";

const DERIVING_METHODS = new Set(["extend", "subclass", "derive"]);

export const isSetmetatable = ({ kind, operand }: Expression) =>
  kind === "call" && operand.kind === "name" && operand.name === "setmetatable";

const derivesByMethod = ({ kind, name, operand }: Expression) =>
  kind === "call" && name === "method" && DERIVING_METHODS.has(operand.name);

/** `class(Base)`, `class.Name(Base)`, `require("class")(…)` and the like. */
function callsClassMaker({ kind, operand }: Expression): boolean {
  if (kind !== "call") return false;
  const names = operand.kind === "import" ? operand.name.split(".").slice(-1) : (operand.path ?? []);
  return names.some((name) => /^(?:middle)?class$/i.test(name));
}

export const isMadeByLibrary = ({ value, isVariable }: Definition) =>
  isVariable && value !== undefined && (derivesByMethod(value) || callsClassMaker(value));

/** What tells the variable that a path means from the others of its file. */
const keyOf = (path: string[], { scope, start }: Pick<Expression, "scope" | "start">) =>
  `${declarationOf(path[0]!, scope, start)?.id ?? 0} ${path.join(".")}`;

function keyOfDefinition(definition: Definition): string {
  const { owner, name, form, id, start, scope } = definition;
  if (owner) return owner.path ? keyOf([...owner.path, name], owner) : "";
  return form === "set" || form === "ensure" ? keyOf([name], { scope, start }) : `${id} ${name}`;
}

export class Tables {
  readonly #resolver: Resolver;
  readonly #annotations: Annotations;

  constructor(resolver: Resolver, annotations: Annotations) {
    this.#resolver = resolver;
    this.#annotations = annotations;
  }

  /** The functions that a file puts into each variable. */
  readonly #functionsIn = cached((file: SourceFile) =>
    groupBy(
      file.definitionsOfKind(["function", "method"]).filter(({ owner }) => owner?.path),
      ({ owner }) => keyOf(owner!.path!, owner!),
    ),
  );

  readonly #setmetatableCallsIn = cached((file: SourceFile) =>
    groupBy(
      file.expressions(["call"]).filter((each) => isSetmetatable(each) && each.arguments[0]?.path && each.arguments[1]),
      ({ arguments: [table] }) => keyOf(table!.path!, table!),
    ),
  );

  /**
   * A table literal, or a variable that holds what some call made and is then filled like one. Told by syntax alone,
   * since evaluating the call may need the table's members.
   */
  readonly isTable = cached((definition: Definition): boolean => {
    const { kind, value, file } = definition;
    if (kind === "object") return true;
    if (kind !== "variable") return false;
    if (isMadeByLibrary(definition)) return true;
    if (value?.kind !== "call" && value?.kind !== "union") return false;
    return classNameOf(definition) !== undefined || this.#functionsIn(file).has(keyOfDefinition(definition));
  });

  isClass(definition: Definition): boolean {
    if (!definition.name || !this.isTable(definition)) return false;
    if (isMadeByLibrary(definition) || classNameOf(definition) !== undefined) return true;
    const functions = this.#functionsIn(definition.file).get(keyOfDefinition(definition)) ?? [];
    return functions.some(({ form, parameters }) => form === "method" || parameters[0]?.name === "self");
  }

  /** The `setmetatable` calls on a table or variable. */
  #metatableCallsOn(definition: Definition): Expression[] {
    const { context, name, file } = definition;
    const isFirstArgument =
      context &&
      isSetmetatable(context) &&
      context.arguments[0]!.kind === "definition" &&
      context.arguments[0]!.definition === definition;
    const later = name ? this.#setmetatableCallsIn(file).get(keyOfDefinition(definition)) : undefined;
    return [...(isFirstArgument ? [context] : []), ...(later ?? [])];
  }

  /** An instance of what a metatable's `__index` is; nothing if it has none. */
  #indexOf(metatable: Expression | undefined): Value {
    const { evaluator, members, variables } = this.#resolver;
    if (!metatable) return NOTHING;
    return mapOptions(evaluator.evaluate(metatable), (table) => {
      // `self.__index = self` makes each class its own index, whichever `self` is.
      if (table.is === "instance" && table.isSelf) return table;
      const index = members.find(table, "__index", "value", metatable.file);
      if (!index)
        return table.is === "defined" && table.definitions[0]!.kind === "object" ? NOTHING : asInstance(table);
      return mapOptions(variables.read(index), asInstance);
    });
  }

  /** The function that calling a table runs. */
  callOperatorOf(table: Definition): Value | undefined {
    const { evaluator, members, variables } = this.#resolver;
    const metatable = this.#metatableCallsOn(table).at(-1)?.arguments[1];
    const member = metatable && members.find(evaluator.evaluate(metatable), "__call", "call", table.file);
    const operator = member && variables.read(member);
    return operator?.is === "defined" && operator.definitions[0]!.isCallable ? operator : undefined;
  }

  /** What `setmetatable(table, metatable)` gives. */
  resultOfSetmetatable({ arguments: [table, metatable], scope }: Expression): Value {
    const original = table ? this.#resolver.evaluator.evaluate(table) : UNKNOWN;
    // A module or class stays itself, and has the index as its supertype.
    const isLasting =
      original.is === "defined" && !functionAround(original.definitions[0]!.scope) && original.definitions[0]!.name;
    return isLasting || (original.is === "defined" && !functionAround(scope))
      ? original
      : withIndex(original, this.#indexOf(metatable));
  }

  /** The value of a function's variable that is given a metatable in a statement of its own. */
  withMetatable(variable: Definition, value: Value): Value {
    const call = functionAround(variable.scope) && variable.name ? this.#metatableCallsOn(variable).at(-1) : undefined;
    return call ? withIndex(value, this.#indexOf(call.arguments[1])) : value;
  }

  /** Whether a variable is an object in the making, so that the fields set on it are those of its class. */
  isUnderConstruction({ kind, name, scope, start }: Expression): boolean {
    const variable = kind === "name" ? declarationOf(name, scope, start) : undefined;
    if (name === "self") return true;
    if (!variable || !functionAround(variable.scope)) return false;
    return (
      (variable.value !== undefined && isSetmetatable(variable.value)) || this.#metatableCallsOn(variable).length > 0
    );
  }

  supertypesOf(type: Definition): Supertype[] {
    const expression = type.value ?? type.file.expression(0);
    const values = [
      ...this.#metatableCallsOn(type).map((call) => this.#indexOf(call.arguments[1])),
      ...this.#madeFrom(type),
      ...this.#annotations.parentsOf(type),
    ];
    return values
      .flatMap(optionsOf)
      .flatMap((value) => (value.is === "intersection" ? value.parts : value))
      .filter((value) => value.is !== "nothing" && definitionOf(value) !== type)
      .map((value) => ({ form: "extends", value, expression }));
  }

  #madeFrom({ value: call, kind }: Definition): Value[] {
    const { evaluator } = this.#resolver;
    if (kind !== "variable" || !call) return [];
    if (derivesByMethod(call)) return [mapOptions(evaluator.evaluate(call.operand.operand), asInstance)];
    if (!callsClassMaker(call)) return [mapOptions(evaluator.evaluate(call), asInstance)];
    // The library adds members that cannot be seen.
    const bases = call.arguments.filter(({ kind }) => kind !== "literal");
    return [...bases.map((each) => mapOptions(evaluator.evaluate(each), asInstance)), UNKNOWN];
  }
}

function asInstance(value: Value): Value {
  if (value.is !== "defined") return value;
  const [table] = value.definitions;
  return table!.isCallable ? UNKNOWN : instance(table!);
}

/** The table's own fields come first. One that nothing is known of is taken for a plain object of the class. */
function withIndex(table: Value, index: Value): Value {
  if (index.is === "nothing") return table;
  const literal = table.is === "defined" ? table.definitions[0] : undefined;
  if (!literal?.body?.definitions.some((each) => each.name && !each.is(Flag.hidden))) return index;
  return mapOptions(index, (option) => intersection([defined([literal]), option]));
}
