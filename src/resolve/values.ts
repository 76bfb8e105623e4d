// What a name or an expression can stand for.
import type { Definition, SourceFile } from "../native/facts/index.ts";

/** What each type parameter stands for. */
export type Bindings = ReadonlyMap<Definition, Value>;

/** Definitions of one name: a class or function itself, overloads, or a variable that has not been read yet. */
export interface Defined {
  readonly is: "defined";
  readonly definitions: readonly Definition[];
  readonly bound: Bindings;
  /** What they were found on, if they are members. */
  readonly receiver: Value | undefined;
}

export interface Instance {
  readonly is: "instance";
  readonly type: Definition;
  readonly bound: Bindings;
  /** `self` within the type's own code, which a caller's more specific receiver replaces. */
  readonly isSelf: boolean;
}

/** Known to come from outside the project. */
export interface Outside {
  readonly is: "outside";
  readonly name: string;
  /** It was handed values or types that may be the project's, so what comes out of it is unknown. */
  readonly holdsOthers: boolean;
}

export type Value =
  | Defined
  | Instance
  | Outside
  | { readonly is: "unknown" }
  /** Null and its kin. It drops out of a union. */
  | { readonly is: "nothing" }
  /** Items by position; otherwise an instance of the prelude's `type`. */
  | { readonly is: "tuple"; readonly type: string; readonly items: readonly Value[] }
  | { readonly is: "module"; readonly file: SourceFile }
  /** A package or namespace that is spread over files. */
  | { readonly is: "namespace"; readonly key: string }
  | { readonly is: "typeParameter"; readonly definition: Definition }
  /** The type of a member, at any depth, of whatever a type parameter comes to stand for. */
  | { readonly is: "projection"; readonly definition: Definition; readonly path: readonly string[] }
  | { readonly is: "union" | "intersection"; readonly parts: readonly Value[] };

export const UNKNOWN: Value = { is: "unknown" };
export const NOTHING: Value = { is: "nothing" };
export const UNBOUND: Bindings = new Map();

export const defined = (definitions: readonly Definition[], bound = UNBOUND, receiver?: Value): Defined => ({
  is: "defined",
  definitions,
  bound,
  receiver,
});

export const instance = (type: Definition, bound = UNBOUND, isSelf = false): Instance => ({
  is: "instance",
  type,
  bound,
  isSelf,
});

export const outside = (name: string, holdsOthers = false): Outside => ({ is: "outside", name, holdsOthers });

/** Wider unions say little, and cost a lookup per part. The rest counts as unknown. */
const MAX_UNION = 24;

function areSame(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.is === "instance" && b.is === "instance") return a.type === b.type && haveSameBindings(a.bound, b.bound);
  if (a.is === "outside" && b.is === "outside") return a.name === b.name && a.holdsOthers === b.holdsOthers;
  if (a.is === "typeParameter" && b.is === "typeParameter") return a.definition === b.definition;
  if (a.is === "module" && b.is === "module") return a.file === b.file;
  if (a.is !== "defined" || b.is !== "defined") return false;
  return a.definitions[0] === b.definitions[0] && a.bound === b.bound && a.receiver === b.receiver;
}

function haveSameBindings(a: Bindings, b: Bindings): boolean {
  if (a === b) return true;
  if (a.size !== b.size) return false;
  for (const [parameter, value] of a) {
    const other = b.get(parameter);
    const sameType = value.is === "instance" && other?.is === "instance" && value.type === other.type;
    if (value !== other && !sameType) return false;
  }
  return true;
}

/** Any one of the values. */
export function union(values: readonly Value[]): Value {
  if (values.length === 1) return values[0]!;
  const parts: Value[] = [];
  for (const value of values) {
    for (const option of optionsOf(value)) {
      const part = parts.length < MAX_UNION ? option : UNKNOWN;
      if (part !== NOTHING && !parts.some((known) => areSame(known, part))) parts.push(part);
    }
  }
  return parts.length > 1 ? { is: "union", parts } : (parts[0] ?? NOTHING);
}

export function intersection(values: readonly Value[]): Value {
  const parts = values.flatMap((value) => (value.is === "intersection" ? value.parts : value)).slice(0, MAX_UNION);
  return parts.length > 1 ? { is: "intersection", parts } : (parts[0] ?? UNKNOWN);
}

export const optionsOf = (value: Value): readonly Value[] => (value.is === "union" ? value.parts : [value]);

/** Applies `change` to each option of a union. */
export const mapOptions = (value: Value, change: (option: Value) => Value): Value =>
  value.is === "union" ? union(value.parts.map(change)) : change(value);

/** The first definition that a value is, or is an instance of. */
export function definitionOf(value: Value | undefined): Definition | undefined {
  if (value?.is === "instance") return value.type;
  return value?.is === "defined" ? value.definitions[0] : undefined;
}

/** False only where nothing of the project's can be in the value. */
export function mayHoldProjectValues(value: Value, depth = 0): boolean {
  const inAny = (values: Iterable<Value>) =>
    depth > 3 || [...values].some((each) => mayHoldProjectValues(each, depth + 1));
  switch (value.is) {
    case "nothing":
      return false;
    case "outside":
      return value.holdsOthers;
    case "instance":
      return !value.type.file.isOutside || inAny(value.bound.values());
    case "tuple":
      return value.items.length === 0 || inAny(value.items);
    case "union":
      return inAny(value.parts);
    default:
      return true;
  }
}
