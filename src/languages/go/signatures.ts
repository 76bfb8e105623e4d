// Whether two methods take and give identical types. It compares what is written, since values forget pointers.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { cached } from "../../resolve/memo.ts";
import { definitionOf } from "../../resolve/values.ts";
import { isDistinct, namedResultsOf } from "./shapes.ts";

const MAX_DEPTH = 12;
const SYNONYMS = new Map([
  ["byte", "uint8"],
  ["rune", "int32"],
]);

/** A type as a tree. A type parameter is undefined, and fits any type. */
type Shape = { readonly head: string; readonly parts: readonly Shape[] } | undefined;

const shape = (head: string, parts: readonly Shape[] = []): Shape => ({ head, parts });

function fit(a: Shape, b: Shape): boolean {
  if (!a || !b) return true;
  return a.head === b.head && a.parts.length === b.parts.length && a.parts.every((part, at) => fit(part, b.parts[at]));
}

function resultsOf(callable: Definition): readonly (Expression | undefined)[] {
  const { returns } = callable;
  if (!returns) return namedResultsOf(callable).map(({ type }) => type);
  return returns.kind === "tuple" ? returns.arguments : [returns];
}

export class Signatures {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  areIdentical(a: Definition, b: Definition): boolean {
    return fit(this.#ofMethod(a), this.#ofMethod(b));
  }

  readonly #ofMethod = cached((method: Definition) => this.#ofFunction(method, 0));

  #ofFunction(callable: Definition, depth: number): Shape {
    const { parameters } = callable;
    const head = `func ${parameters.length}${parameters.at(-1)?.is(Flag.variadic) ? "..." : ""}`;
    const types = [...parameters.map(({ type }) => type), ...resultsOf(callable)];
    return shape(
      head,
      types.map((type) => this.#ofType(type, depth + 1)),
    );
  }

  #ofType(type: Expression | undefined, depth: number): Shape {
    if (!type || depth > MAX_DEPTH) return shape("?");
    const inner = (part: Expression) => this.#ofType(part, depth + 1);
    if (type.kind === "cast") return shape("*", [inner(type.operand)]);
    if (type.kind === "literal") return shape(type.name, type.arguments.map(inner));
    if (type.kind === "generic") return shape("[]", [type.operand, ...type.arguments].map(inner));

    const denoted = this.#resolver.evaluator.denote(type);
    if (denoted.is === "outside") return shape(SYNONYMS.get(denoted.name) ?? denoted.name);
    const definition = definitionOf(denoted);
    if (!definition) return shape(type.path?.join(".") ?? "?");
    if (definition.kind === "typeParameter") return undefined;
    if (definition.isCallable) return this.#ofFunction(definition, depth);
    if (definition.kind === "type" && !isDistinct(definition)) return this.#ofType(definition.type, depth + 1);
    if (definition.name) return shape(`${definition.file.folder}:${definition.name}`);
    return shape(`${definition.kind} ${definition.body!.definitions.map(({ name }) => name).join()}`);
  }
}
