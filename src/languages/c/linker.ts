// Joins prototypes, `extern` variables and the declarations in a class to their definitions.
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Namespaces } from "./namespaces.ts";
import { best, preferring } from "../nearness.ts";
import { type Visibility, isInternal, nearest } from "./visibility.ts";

/** A type without its qualifiers, which differ between a class's inside and outside. */
function spell(type: Expression | undefined): string {
  if (!type) return "";
  const head = type.kind === "generic" ? spell(type.operand) : type.name === "__builtin" ? type.detail : type.name;
  return `${head}<${type.arguments.map(spell).join()}>`;
}

export const signatureOf = (callable: Definition) => callable.parameters.map(({ type }) => spell(type)).join();

export const lastNameOf = (type: Expression): string => (type.kind === "generic" ? type.operand.name : type.name);

const stemOf = ({ path }: SourceFile) => path.slice(path.lastIndexOf("/") + 1).replace(/\.[^.]*$/, "");

const isDeclaration = (each: Definition) =>
  each.is(Flag.declaration) || (each.kind === "field" && each.is(Flag.static));

export class Linker {
  readonly #resolver: Resolver;
  readonly #namespaces: Namespaces;
  readonly #visibility: Visibility;

  constructor(resolver: Resolver, namespaces: Namespaces, visibility: Visibility) {
    this.#resolver = resolver;
    this.#namespaces = namespaces;
    this.#visibility = visibility;
  }

  /** The definitions that a declaration may stand for. There are several where each platform has its own. */
  readonly definitionsOf = cached((declaration: Definition): readonly Definition[] => {
    if (!isDeclaration(declaration) || declaration.file.isOutside) return [];
    const { file } = declaration;
    const home = this.#homeOf(declaration);
    const sees = (each: Definition) => each.file === file || this.#visibility.seenBy(each.file).has(file);
    const isPrivate = isInternal(declaration);
    const inFile = isPrivate && file.declarations(declaration.name).some((each) => !isDeclaration(each));
    const namesakes = inFile ? file.declarations(declaration.name) : this.#writtenFor(home, declaration.name);
    let found: readonly Definition[] = namesakes.filter(
      (each) =>
        !isDeclaration(each) &&
        (declaration.isCallable ? each.isCallable && each.kind !== "macro" : each.isVariable) &&
        each.form !== "generated" &&
        (each.file === file || isPrivate || !isInternal(each)) &&
        this.#homeOf(each) === home &&
        (!isPrivate || sees(each) || this.#visibility.seenBy(file).has(each.file)),
    );
    if (declaration.isCallable && file.language !== "c") found = this.#withSignatureOf(declaration, found);
    found = preferring(found, (each) => each.form === declaration.form);
    found = nearest(preferring(found, sees), file);
    return preferring(found, (each) => stemOf(each.file) === stemOf(file));
  });

  /** Narrows by the qualifier as written, so that a common method name does not cost all its classes each time. */
  #writtenFor(home: Definition | string | undefined, name: string): readonly Definition[] {
    const groups = this.#byQualifier(name);
    const isNamespace = typeof home === "string";
    const qualifier = isNamespace ? home.split(".").at(-1) : home?.name;
    return [...((isNamespace && groups.get("")) || []), ...((qualifier && groups.get(qualifier)) || [])];
  }

  readonly #byQualifier = cached((name: string) => {
    const groups = new Map<string, Definition[]>();
    for (const each of this.#resolver.declarations.all(name)) {
      if (isDeclaration(each) || each.scope.owner?.hasMembers) continue;
      const qualifier = each.owner ? lastNameOf(each.owner) : "";
      (groups.get(qualifier) ?? groups.set(qualifier, []).get(qualifier)!).push(each);
    }
    return groups;
  });

  implementationOf(declaration: Definition): Definition | undefined {
    const found = this.definitionsOf(declaration);
    return found.length === 1 ? found[0] : undefined;
  }

  /** A class, or the key of a namespace. A friend's is the namespace around its class. */
  #homeOf(definition: Definition): Definition | string | undefined {
    let container = this.#resolver.declarations.containerOf(definition);
    while (definition.is(Flag.hidden) && !definition.hasOwner && container?.hasMembers) container = container.parent;
    if (!container) return definition.hasOwner ? undefined : "";
    return container.kind === "namespace" ? this.#namespaces.keyOf(container) : container;
  }

  #withSignatureOf(declaration: Definition, candidates: readonly Definition[]): readonly Definition[] {
    const wanted = declaration.parameters;
    const differences = (each: Definition) =>
      each.parameters.filter((parameter, index) => this.#differ(parameter, wanted[index]!)).length;
    const sameShape = candidates.filter(
      (each) =>
        each.file.language === "c" ||
        (each.parameters.length === wanted.length &&
          each.is(Flag.constant) === declaration.is(Flag.constant) &&
          differences(each) === 0),
    );
    return best(sameShape, (each) => {
      const isAlike = (parameter: Definition, index: number) =>
        Number(spell(parameter.type) === spell(wanted[index]?.type)) +
        Number(parameter.form === wanted[index]?.form) +
        Number(parameter.is(Flag.constant) === wanted[index]?.is(Flag.constant));
      return each.parameters.reduce((sum, parameter, index) => sum + isAlike(parameter, index), 0);
    });
  }

  /** Whether two parameters are known to be of different types. An alias may spell one type in two ways. */
  #differ(a: Definition, b: Definition): boolean {
    if ((a.form === "rvalue") !== (b.form === "rvalue")) return true;
    if (!a.type || !b.type || spell(a.type) === spell(b.type)) return false;
    const { overloads, types } = this.#resolver;
    const [ours, theirs] = [types.evaluate(a.type), types.evaluate(b.type)];
    return ours.is !== "typeParameter" && theirs.is !== "typeParameter" && Boolean(overloads.cost(ours, theirs));
  }

  /** Each function once. In C++ that is its declaration, which has the default arguments. */
  distinct(functions: readonly Definition[], from: SourceFile): readonly Definition[] {
    if (from.language !== "c") return functions;
    const bodies = functions.filter((each) => !each.is(Flag.declaration));
    // A prototype beside a stub in another branch of an `#if` is a function of its own.
    const isOther = (each: Definition) => each.is(Flag.declaration) && !bodies.some((body) => this.#joins(each, body));
    return [...nearest(functions.filter(isOther), from).slice(0, 1), ...bodies];
  }

  #joins(declaration: Definition, body: Definition): boolean {
    const isStub = isInternal(body) && !isInternal(declaration) && declaration.branchEnd < declaration.file.top.end;
    return !isStub;
  }
}
