// What the facts of Kotlin and Scala say of a definition, in the forms that their queries leave.
import { type Definition, Flag, NO_DEFINITIONS, type SourceFile } from "../../native/facts/index.ts";
import type { Use } from "../../resolve/rules.ts";
import { parametersOf as javaParametersOf } from "../java/records.ts";

export const isJava = ({ file }: { file: SourceFile }) => file.language === "java";
export const isScala = ({ file }: { file: SourceFile }) => file.language === "scala";

/** A class that is its own only instance. */
export const isObject = ({ kind, form }: Definition) => kind === "class" && form === "kind:object";

/** Kotlin's, which is written inside its class. */
export const isCompanion = (definition: Definition) => isObject(definition) && definition.is(Flag.static);

/** A data class, a case class or an enum's case with parameters. */
export const isData = ({ kind, form }: Definition) => kind === "class" && (form === "data" || form === "case");

export const isFunction = ({ isCallable, kind }: Definition) =>
  isCallable && kind !== "property" && kind !== "constructor";

export const isStored = ({ isVariable, kind }: Definition) => isVariable || kind === "property";

export const callOperatorOf = (place: { file: SourceFile }) => (isScala(place) ? "apply" : "invoke");

export const isCallOperator = (member: Definition) => member.name === "apply" || member.name === "invoke";

export const isOperatorFunction = ({ rawSignature }: Definition) => /^[^(]*\boperator\b[^(]*\bfun\b/.test(rawSignature);

export function fits(definition: Definition, use: Use): boolean {
  const { kind } = definition;
  if (kind === "constructor" || kind === "wildcard") return false;
  if (definition.hasMembers || kind === "namespace" || kind === "type") return true;
  if (kind === "typeParameter" || use === "type") return kind === "typeParameter" && use === "type";
  // Kotlin's functions and properties have separate names, but a property may hold something to call.
  return use === "call" || isStored(definition) || isScala(definition);
}

/** The scope that holds an extension's receiver. Scala writes that once, around a group of methods. */
const headOf = (callable: Definition) => (callable.form === "extension" ? callable.body?.parent : callable.body);

/** The parameter for the value that an extension, or a Kotlin function type, is called on. */
export const receiverOf = (callable: Definition): Definition | undefined =>
  callable.isCallable && !isJava(callable)
    ? headOf(callable)?.definitions.find((each) => each.is(Flag.receiver))
    : undefined;

export const typeParametersOfExtension = (callable: Definition): readonly Definition[] =>
  callable.form === "extension"
    ? headOf(callable)!.definitions.filter(({ kind }) => kind === "typeParameter")
    : NO_DEFINITIONS;

/** All of them, in order. A class stands for its primary constructor. */
export function parametersOf(callable: Definition): readonly Definition[] {
  if (isJava(callable)) return javaParametersOf(callable);
  if (!callable.hasMembers) return callable.parameters;
  return callable.body!.definitions.filter(({ kind, form }) => kind === "parameter" || form === "parameter");
}

/** One of Scala's `implicit` or `using` parameters. */
export const isImplicit = (parameter: Definition) => parameter.is(Flag.closure);

/** Scala may have several lists. There is always one, though it may be empty. */
export function parameterListsOf(callable: Definition): (readonly Definition[])[] {
  const lists: Definition[][] = [[]];
  for (const parameter of parametersOf(callable)) {
    const opensList = parameter.is(Flag.hoisted) && isScala(parameter);
    const followsEmpty = callable.hasMembers && isImplicit(parameter);
    if (opensList && (lists.at(-1)!.length > 0 || followsEmpty)) lists.push([]);
    lists.at(-1)!.push(parameter);
  }
  return lists;
}

/** The object that holds a class's static side. */
export function companionOf(type: Definition): Definition | undefined {
  if (!type.hasMembers || isJava(type) || isObject(type)) return undefined;
  return isScala(type)
    ? type.scope.named(type.name).find((each) => each.name !== "" && isObject(each))
    : type.body!.definitions.find(isCompanion);
}
