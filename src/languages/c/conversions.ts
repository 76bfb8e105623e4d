// What passing an argument costs, in the order in which C++ ranks conversions.
import { Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { type Instance, type Value, defined } from "../../resolve/values.ts";
import { pointeeOf } from "./pointers.ts";

export const Cost = { exact: 0, template: 0.5, promotion: 2, conversion: 4, toBool: 8, userDefined: 100 } as const;

const NUMBER =
  /^(?:(?:bool|char|short|int|long|signed|unsigned|float|double) ?)+$|^(?:u?int\w+|s?size|ptrdiff|w?char\d*)_t$/;
const PROMOTED: Readonly<Record<string, string>> = { bool: "int", char: "int", short: "int", float: "double" };
/** What the standard aliases are on 64-bit Unix. */
const ALIASED: Readonly<Record<string, string>> = {
  int32_t: "int",
  uint32_t: "unsigned",
  int64_t: "long",
  uint64_t: "long unsigned",
  size_t: "long unsigned",
  uint8_t: "char unsigned",
};

function numberOf(value: Value): string | undefined {
  const name = value.is === "outside" ? value.name.replace(/^std\./, "") : "";
  return NUMBER.test(name) ? (ALIASED[name] ?? name) : undefined;
}

const isEnum = (value: Value) => value.is === "instance" && value.type.kind === "enum";
const isFunction = (value: Value) => value.is === "instance" && value.type.name === "__function";
const isVoid = (value: Value) => value.is === "outside" && value.name === "void";

export function conversionCost(resolver: Resolver): NonNullable<Rules["conversionCost"]> {
  /** Between the types that two pointers point to, or that two templates hold. */
  function referenceCost(from: Value, to: Value): number | undefined {
    if (isVoid(to)) return isVoid(from) ? Cost.exact : Cost.conversion;
    const cost = builtInCost(from, to);
    if (isVoid(from)) return to.is === "typeParameter" ? cost : Infinity;
    return numberOf(to) && cost ? Infinity : cost;
  }

  function numberCost(argument: Value, number: string): number | undefined {
    const given = numberOf(argument);
    if (given) return given === number ? Cost.exact : PROMOTED[given] === number ? Cost.promotion : Cost.conversion;
    if (isEnum(argument)) return number === "int" ? Cost.promotion : Cost.conversion;
    if (pointeeOf(argument)) return number === "bool" ? Cost.toBool : Infinity;
    return argument.is === "instance" || argument.is === "nothing" ? Infinity : undefined;
  }

  function classCost(argument: Instance, parameter: Instance): number | undefined {
    const { hierarchy } = resolver;
    const distance = hierarchy.distance(argument.type, parameter.type);
    if (distance === undefined)
      return hierarchy.ancestry(argument.type).opaque?.is === "unknown" ? undefined : Infinity;
    const [wanted] = parameter.bound;
    const held = wanted && argument.bound.get(wanted[0]);
    return held ? distance + (referenceCost(held, wanted[1]) ?? Cost.template) : distance;
  }

  /** Without constructors and conversion operators. */
  function builtInCost(argument: Value, parameter: Value): number | undefined {
    if (parameter.is === "typeParameter") return argument.is === "unknown" ? undefined : Cost.template;
    const number = numberOf(parameter);
    if (number) return numberCost(argument, number);
    if (parameter.is === "outside" && argument.is === "outside" && argument.name === parameter.name) return Cost.exact;
    if (parameter.is !== "instance") return undefined;
    const target = pointeeOf(parameter);
    if (argument.is === "nothing") return target ? Cost.conversion : Infinity;
    // A number may be the literal zero, which is a null pointer.
    if (numberOf(argument)) return target && numberOf(argument) === "int" ? Cost.userDefined * 2 : Infinity;
    if (argument.is === "defined") return isFunction(target ?? parameter) ? Cost.exact : Infinity;
    if (argument.is !== "instance") return undefined;
    const source = pointeeOf(argument);
    return source && target ? referenceCost(source, target) : classCost(argument, parameter);
  }

  function isConvertible(argument: Value, parameter: Value): boolean {
    const { members, overloads } = resolver;
    if (argument.is === "instance" && members.find(argument, "operator cast", "call", argument.type.file)) return true;
    const constructors = parameter.is === "instance" ? overloads.constructorsOf(parameter) : undefined;
    return (constructors?.definitions ?? []).some((each) => {
      const required = each.parameters.filter((one) => !one.is(Flag.optional | Flag.variadic));
      if (required.length > 1 || each.parameters.length === 0 || /\bexplicit\b/.test(each.rawSignature)) return false;
      return builtInCost(argument, overloads.parameterType(defined([each], constructors!.bound), 0)) !== Infinity;
    });
  }

  return (argument, parameter, standard) => {
    if (argument.is === "union" || parameter.is === "union") return standard();
    const cost = builtInCost(argument, parameter);
    return cost === Infinity && isConvertible(argument, parameter) ? Cost.userDefined : cost;
  };
}
