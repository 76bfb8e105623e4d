// The standard types that the language itself knows.
import type { Definition } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Instance, UNKNOWN, type Value, defined } from "../../resolve/values.ts";

// prettier-ignore
export const KEYWORD_TYPES = new Map(Object.entries({
  bool: "Boolean", byte: "Byte", sbyte: "SByte", char: "Char", short: "Int16", ushort: "UInt16", int: "Int32",
  uint: "UInt32", long: "Int64", ulong: "UInt64", float: "Single", double: "Double", decimal: "Decimal", nint: "IntPtr",
  object: "Object", string: "String", void: "Void",
}));

/** For each number, the next ones that it converts to implicitly. */
// prettier-ignore
const WIDER: Readonly<Record<string, readonly string[]>> = {
  SByte: ["Int16"], Byte: ["Int16", "UInt16"], Char: ["UInt16"], Int16: ["Int32"], UInt16: ["Int32", "UInt32"],
  Int32: ["Int64"], UInt32: ["Int64", "UInt64"], Int64: ["Single", "Decimal"], UInt64: ["Single", "Decimal"],
  Single: ["Double"], Double: [], Decimal: [],
};

/** The name of a type of the prelude, else empty. */
export const standardName = (value: Value) =>
  value.is === "instance" && value.type.file.isOutside ? value.type.name : "";

export const isNumber = (value: Value) => Object.hasOwn(WIDER, standardName(value));

export const widens = (from: string, to: string): boolean =>
  from === to || WIDER[from]!.some((next) => widens(next, to));

export const isDelegate = (type: Definition) => type.form === "kind:delegate";

export const isValueType = (value: Value) =>
  value.is === "instance" && (value.type.kind === "struct" || value.type.kind === "enum");

/** The type argument of an instance whose type has one. */
export function onlyArgumentOf({ type, bound }: Instance): Value {
  for (const [parameter, argument] of bound) if (parameter.scope.owner === type) return argument;
  return UNKNOWN;
}

export const withoutNullable = (value: Value) =>
  value.is === "instance" && standardName(value) === "Nullable" ? onlyArgumentOf(value) : value;

/** The prelude's type of that name with as many type parameters. */
export function standardType({ family, types }: Resolver, name: string, typeArguments: readonly Value[] = []): Value {
  const namesakes = family.prelude!.top.named(KEYWORD_TYPES.get(name) ?? name);
  const type = namesakes.find((each) => types.parametersOf(each).length === typeArguments.length);
  return type ? types.apply(defined([type]), typeArguments) : UNKNOWN;
}

/** A library's type goes by its simple name, and what its members give by a longer one that says nothing of a type. */
export const isNamedType = (value: Value) => value.is === "outside" && !/[.(]/.test(value.name);
