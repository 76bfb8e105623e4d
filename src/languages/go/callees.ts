// What is a call in Go, and what one reaches.
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { type Callee, noCallee } from "../../resolve/calls.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definitionOf } from "../../resolve/values.ts";
import type { Builds } from "./builds.ts";
import { PREDECLARED_TYPE } from "./library.ts";
import type { Shapes } from "./shapes.ts";

const hasBrackets = ({ kind, name }: Expression) => kind === "generic" || (kind === "unwrap" && name === "index");

export class Callees {
  readonly #resolver: Resolver;
  readonly #shapes: Shapes;
  readonly #builds: Builds;

  constructor(resolver: Resolver, shapes: Shapes, builds: Builds) {
    this.#resolver = resolver;
    this.#shapes = shapes;
    this.#builds = builds;
  }

  /** `time.Duration(n)` passes for a call: nothing here tells that a name from outside is a type. */
  isConversion({ operand }: Expression): boolean {
    if (this.#shapes.namesType(operand)) return true;
    const denoted = operand.kind === "name" ? this.#resolver.evaluator.denote(operand) : undefined;
    return denoted?.is === "outside" && PREDECLARED_TYPE.test(denoted.name);
  }

  calleeOf(site: Expression, standard: () => Callee): Callee {
    const { calls, evaluator } = this.#resolver;
    if (this.isConversion(site)) return noCallee();
    const { operand } = site;
    const named = hasBrackets(operand) ? operand.operand : operand;
    // A function that is computed could be any of its type.
    if (named.kind !== "name" && named.kind !== "member") return noCallee();
    const denoted = evaluator.denote(named);
    const first = definitionOf(denoted);
    if (denoted.is === "defined" && first!.isVariable) {
      if (named !== operand) return noCallee();
      if (first!.is(Flag.local)) return this.#holdsOneFunction(first!) ? standard() : noCallee();
      // Each value of a struct may hold another function in the field.
      if (first!.kind === "field") return { ...noCallee(), ambiguous: [...denoted.definitions] };
      return this.#preferUsualBuild({ ...noCallee(), resolved: [...denoted.definitions] }, site.file);
    }
    if (operand.kind !== "unwrap") return this.#preferUsualBuild(standard(), site.file);
    const callee = noCallee();
    calls.add(callee, denoted, site);
    return this.#preferUsualBuild(callee, site.file);
  }

  /** `f := helper`, with no later assignment. */
  #holdsOneFunction(variable: Definition): boolean {
    const { evaluator } = this.#resolver;
    const { value } = variable;
    if (value?.kind !== "name" && value?.kind !== "member") return false;
    return definitionOf(evaluator.denote(value))?.isCallable === true && !this.#assignedIn(variable.file).has(variable);
  }

  readonly #assignedIn = cached((file: SourceFile) => {
    const written = file.expressions(["name"]).filter((name) => name.is(Flag.written));
    return new Set(written.map((name) => definitionOf(this.#resolver.evaluator.denote(name))));
  });

  /** Twins that only another platform or tag would compile are possible targets. */
  #preferUsualBuild(callee: Callee, from: SourceFile): Callee {
    if (callee.resolved.length <= 1) return callee;
    const resolved = callee.resolved.filter(({ file }) => this.#builds.includes(file, from));
    return { ...callee, resolved, ambiguous: callee.resolved.filter((each) => !resolved.includes(each)) };
  }
}
