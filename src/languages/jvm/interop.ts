// How a member of one of the JVM's languages looks from another.
import { posix } from "node:path";
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import type { Import } from "../../resolve/imports.ts";
import type { Use } from "../../resolve/rules.ts";
import { type Defined, type Value, defined, instance, outside } from "../../resolve/values.ts";
import { packageOf } from "../java/packages.ts";
import type { Jvm } from "./jvm.ts";
import { companionOf, isCompanion, isJava, isObject, isStored } from "./shapes.ts";

const capitalised = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);

/** The property `isOpen` is read by `isOpen()` and set by `setOpen(…)`. */
export function accessorOf(property: string, isWritten: boolean): string {
  const isFlag = /^is[^a-z]/.test(property);
  if (isWritten) return `set${isFlag ? property.slice(2) : capitalised(property)}`;
  return isFlag ? property : `get${capitalised(property)}`;
}

/** The properties that a method of this name may read or set. Kotlin knows `getURLPath` as `urlPath`. */
function propertiesOf(accessor: string): string[] {
  const [, verb, rest] = /^(get|set)([^a-z].*)$/.exec(accessor) ?? [];
  if (!rest) return [];
  const lowered = [/^./, /^[A-Z]+(?![a-z])|^./].map((start) => rest.replace(start, (each) => each.toLowerCase()));
  return [...new Set([...lowered, rest, ...(verb === "set" ? [`is${rest}`] : [])])];
}

export function spellingsOf(definition: Definition): readonly string[] {
  const { name, kind, parent } = definition;
  if (kind === "property") return [accessorOf(name, false), accessorOf(name, true)];
  if (isCompanion(definition) && parent) return [parent.name];
  if (isObject(definition)) return [`${name}$`];
  return isJava(definition) && kind === "method" ? propertiesOf(name) : [];
}

/** The class by which Java knows the top-level functions of a Kotlin file. */
function facadeOf(file: SourceFile): string {
  const stem = posix.basename(file.path).replace(/\.[^.]*$/, "");
  return file.top.named("@JvmName")[0]?.value?.detail ?? `${capitalised(stem.replace(/\W/g, "_"))}Kt`;
}

export class Interop {
  readonly #jvm: Jvm;

  constructor(jvm: Jvm) {
    this.#jvm = jvm;
  }

  member(receiver: Value, name: string, use: Use, from: SourceFile, standard: () => Value | undefined) {
    const { java, resolver } = this.#jvm;
    if (receiver.is === "outside") {
      const inFacade = from.language === "kotlin" ? undefined : this.#inFacade(receiver.name, name, use, from);
      if (inFacade || from.language === "java") return inFacade ?? java.member!(receiver, name, use, from, standard);
      return this.#jvm.lookupIn(from).inPackage(receiver.name, name, use, from) ?? standard();
    }
    // A package object stands for its package, with the packages within that.
    const key = receiver.is === "defined" ? resolver.declarations.keyOf(receiver.definitions[0]!) : undefined;
    if (key !== undefined) return resolver.members.find(outside(key), name, use, from);
    const onCompanion = receiver.is === "defined" ? this.#onCompanion(receiver, name, use, from) : undefined;
    if (onCompanion) return onCompanion;
    const found = nearestProperty(java.member!(receiver, name, use, from, standard));
    if (found || from.language === "kotlin" || use !== "call") return found;
    for (const property of propertiesOf(name)) {
      const value = resolver.members.find(receiver, property, "value", from);
      if (value?.is === "defined" && value.definitions[0]!.kind === "property") return value;
    }
    return undefined;
  }

  /** A class's name also stands for its companion, and an object's for its instance. */
  #onCompanion({ definitions }: Defined, name: string, use: Use, from: SourceFile): Value | undefined {
    const object = definitions.find(isObject) ?? companionOf(definitions[0]!);
    if (!object) return undefined;
    if (name === "INSTANCE" || name === "MODULE$") {
      if (definitions.includes(object)) return instance(object);
    }
    const { members } = this.#jvm.resolver;
    const found = members.find(instance(object), name, use, from);
    // `Door::toString` is the class's, though every object has one too.
    const isOwn = found?.is === "defined" && !found.definitions[0]!.file.isOutside;
    return isOwn || definitions.includes(object) ? found : undefined;
  }

  #inFacade(className: string, name: string, use: Use, from: SourceFile): Value | undefined {
    const { declarations, names } = this.#jvm.resolver;
    const object = className.endsWith("$") && name === "MODULE$" ? className.slice(0, -1) : undefined;
    if (object !== undefined) {
      const simpleName = object.slice(object.lastIndexOf(".") + 1);
      const found = declarations
        .defined(simpleName)
        .find((each) => isObject(each) && this.#names(object, simpleName, each.file, from));
      return found && instance(found);
    }
    if (use === "type" || !/(?:^|\.)[A-Z]\w*$/.test(className)) return undefined;
    const isInFacade = ({ file, scope, hasMembers }: Definition) =>
      file.language === "kotlin" && scope.id === 0 && !hasMembers && this.#names(className, facadeOf(file), file, from);
    const named = (each: string) => declarations.defined(each).filter(isInFacade);
    const found = [...named(name), ...propertiesOf(name).flatMap(named).filter(isStored)];
    return names.follow(found, use);
  }

  /** Whether a class name in Java means the class of a simple name in the package of `file`. */
  #names(written: string, simpleName: string, file: SourceFile, from: SourceFile): boolean {
    const key = packageOf(file);
    if (written !== simpleName) return written === `${key}.${simpleName}`;
    return key === packageOf(from) || from.top.wildcards.some(({ value }) => value?.path?.join(".") === key);
  }

  /** The Kotlin files behind Java's `import a.FileKt`. */
  facadeFiles({ specifier, expression }: Import): string[] | undefined {
    const { declarations, evaluator } = this.#jvm.resolver;
    const [, key, name] = /^(.*)\.([A-Z]\w*)$/.exec(specifier) ?? [];
    if (!key || evaluator.denote(expression).is !== "outside") return undefined;
    const paths = declarations
      .all(key.slice(key.lastIndexOf(".") + 1))
      .filter(({ kind, file }) => kind === "package" && file.language === "kotlin")
      .flatMap(({ file }) => (packageOf(file) === key && facadeOf(file) === name ? file.path : []));
    return paths.length > 0 ? paths : undefined;
  }

  /** A method that Kotlin or Scala uses with no parentheses, in place of a Java field that it cannot see. */
  withoutParentheses(found: Value | undefined, method: () => Value | undefined): Value | undefined {
    const field = found?.is === "defined" ? found.definitions[0] : undefined;
    if (found && !(field?.isVariable && isJava(field) && !field.is(Flag.public))) return found;
    const other = method();
    if (other?.is !== "defined") return found;
    const definitions = other.definitions.filter((each) => isJava(each) || each.kind === "property");
    return definitions.length > 0 ? { ...other, definitions } : found;
  }
}

/** A property hides those that it overrides, and the constructor's parameter of its name. */
function nearestProperty(found: Value | undefined): Value | undefined {
  if (found?.is !== "defined" || found.definitions.length === 1) return found;
  const property = found.definitions.find(({ kind }) => kind === "property");
  if (!property) return found;
  const definitions = found.definitions.filter(
    (each) => !isStored(each) || each === property || (each.kind === "property" && each.scope === property.scope),
  );
  return defined(definitions, found.bound, found.receiver);
}
