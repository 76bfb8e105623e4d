// What a call reaches, where that takes more than a lookup and the cost of the arguments.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { type Callee, noCallee } from "../../resolve/calls.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Value, defined, definitionOf } from "../../resolve/values.ts";
import { inSameBranch, isDormant } from "./branches.ts";
import { Cost } from "./conversions.ts";
import { type Linker, signatureOf } from "./linker.ts";
import type { Namespaces } from "./namespaces.ts";
import { preferring } from "../nearness.ts";
import { pointeeOf } from "./pointers.ts";
import { type Visibility, nearest } from "./visibility.ts";

const FACTORIES = new Set(["make_unique", "make_shared"]);

export class Callees {
  readonly #resolver: Resolver;
  readonly #namespaces: Namespaces;
  readonly #visibility: Visibility;
  readonly #linker: Linker;

  constructor(resolver: Resolver, namespaces: Namespaces, visibility: Visibility, linker: Linker) {
    this.#resolver = resolver;
    this.#namespaces = namespaces;
    this.#visibility = visibility;
    this.#linker = linker;
  }

  of(site: Expression, standard: () => Callee): Callee {
    const { evaluator, types } = this.#resolver;
    const { operand } = site;
    if (site.name === "initializer" && definitionOf(evaluator.denote(operand))?.isVariable) {
      return this.#settle(this.#construct(evaluator.evaluate(operand), site), site);
    }
    let callee = standard();
    const isFactory = operand.kind === "generic" && FACTORIES.has(operand.operand.name) && operand.arguments[0];
    if (isFactory && callee.outside.length > 0) {
      callee = { ...this.#construct(types.evaluate(operand.arguments[0]!), site), outside: callee.outside };
    } else if (operand.kind === "name" && callee.resolved.length + callee.ambiguous.length === 0) {
      callee = this.#byArguments(site) ?? callee;
    }
    return this.#settle(callee, site);
  }

  #construct(created: Value, site: Expression): Callee {
    const callee = noCallee();
    if (created.is === "instance" && !created.type.file.isOutside && created.type.kind !== "enum") {
      this.#resolver.calls.add(callee, defined([created.type], created.bound), site);
    }
    return callee;
  }

  /** Argument-dependent lookup: a function in the namespace of an argument's class. */
  #byArguments(site: Expression): Callee | undefined {
    const { calls, declarations, evaluator } = this.#resolver;
    const { file, operand } = site;
    if (file.language === "c" || definitionOf(evaluator.denote(operand))?.isVariable) return undefined;
    if (declarations.all(operand.name).length === 0) return undefined;
    const functions = new Set<Definition>();
    for (const argument of site.arguments) {
      const value = evaluator.evaluate(argument);
      let home = definitionOf(pointeeOf(value) ?? value);
      while (home && home.kind !== "namespace") home = home.parent;
      if (!home || home.file.isOutside) continue;
      for (const each of this.#namespaces.visible(this.#namespaces.keyOf(home), operand.name, file)) {
        if (each.kind === "function") functions.add(each);
      }
    }
    if (functions.size === 0) return undefined;
    const callee = noCallee();
    calls.add(callee, defined([...functions]), site);
    return callee;
  }

  /** A call runs one function. If several are left, each is only possible. */
  #settle(callee: Callee, site: Expression): Callee {
    const all = [...callee.resolved, ...callee.ambiguous];
    if (all.length === 0) return this.#callOperator(site) ?? callee;
    if (callee.creates && this.#isImplicitCopy(callee.creates[0]!, site)) {
      return { ...callee, resolved: callee.creates.slice(0, 1), ambiguous: [] };
    }
    const fitting = all.length > 1 ? this.#narrow(all, site) : all;
    const isElsewhere = (each: Definition) => this.#isForOtherPlatform(each, site);
    const [target, ...rivals] = preferring(fitting, (each) => !isElsewhere(each));
    // What a function pointer runs is settled at run time.
    if (target!.isVariable) return this.#callOperator(site) ?? { ...noCallee(), ambiguous: [...fitting] };
    // Where such a macro is not defined, the name is the system's.
    if (
      rivals.length > 0 ||
      (callee.outside.length > 0 && !callee.creates) ||
      (target!.kind === "macro" && isElsewhere(target!))
    ) {
      return { ...callee, resolved: [], ambiguous: [...fitting] };
    }
    // A prototype may have a definition for each platform.
    const others = [...fitting.filter((each) => each !== target), ...this.#linker.definitionsOf(target!)];
    return { ...callee, resolved: [target!], ambiguous: others };
  }

  /** Whether the call copies an object of a class that leaves copying to the compiler. */
  #isImplicitCopy(type: Definition, { arguments: [argument, second] }: Expression): boolean {
    const { evaluator, hierarchy, overloads, types } = this.#resolver;
    const value = argument && !second && !type.file.isOutside ? evaluator.evaluate(argument) : undefined;
    if (value?.is !== "instance" || hierarchy.distance(value.type, type) === undefined) return false;
    const copies = ({ kind, parameters: [source] }: Definition) =>
      kind === "constructor" &&
      source?.type &&
      (overloads.cost(value, types.evaluate(source.type)) ?? Infinity) < Cost.userDefined;
    return !type.body!.definitions.some(copies);
  }

  #isForOtherPlatform(definition: Definition, site: Expression): boolean {
    if (isDormant(site.scope.enclosing)) return false;
    return isDormant(definition) || this.#visibility.isDormant(definition.file, site.file);
  }

  /** A callable object runs its operator. */
  #callOperator(site: Expression): Callee | undefined {
    const { calls, evaluator, members } = this.#resolver;
    const value = site.kind === "call" ? evaluator.evaluate(site.operand) : undefined;
    if (value?.is !== "instance" || value.type.file.isOutside) return undefined;
    const operator = members.find(value, "operator()", "call", site.file);
    const callee = noCallee();
    if (operator) calls.add(callee, operator, site);
    const targets = [...callee.resolved, ...callee.ambiguous];
    // In broken code an operator may be read as a variable, which would lead back here.
    return targets.length > 0 && !targets.some((each) => each.isVariable) ? this.#settle(callee, site) : undefined;
  }

  /** Types do not tell apart overloads that differ only in `const` or `&&`, nor one function's branches. */
  #narrow(candidates: readonly Definition[], site: Expression): readonly Definition[] {
    const general = preferring(candidates, (each) => each.form !== "specialization");
    const shapes = general.map((each) => (site.file.language === "c" ? "" : signatureOf(each)));
    return [...new Set(shapes)].flatMap((shape) =>
      this.#amongTwins(
        general.filter((_, at) => shapes[at] === shape),
        site,
      ),
    );
  }

  #amongTwins(twins: readonly Definition[], site: Expression): readonly Definition[] {
    if (twins.length === 1) return twins;
    const callee = site.operand.kind === "generic" ? site.operand.operand : site.operand;
    let left = preferring(twins, (each) => each.is(Flag.constant) === this.#isConstant(callee, true));
    site.arguments.forEach((argument, index) => {
      const isTemporary = ["call", "new", "literal"].includes(argument.kind);
      left = preferring(left, (each) => (each.parameters[index]?.form === "rvalue") === isTemporary);
      left = preferring(left, (each) => each.parameters[index]?.is(Flag.constant) === this.#isConstant(argument));
    });
    const isDeclaredTwice = left.every((each) => each.is(Flag.declaration) && !each.parent?.hasMembers);
    if (isDeclaredTwice && site.operand.kind === "name") return left.slice(0, 1);
    return new Set(left.map(({ parent }) => parent?.name)).size === 1
      ? inSameBranch(nearest(left, site.file), site)
      : left;
  }

  readonly #givesConstant = cached((call: Expression): boolean => {
    const { operand } = call;
    if (operand.kind === "generic" && operand.arguments[0]?.is(Flag.constant)) return true;
    const [callee] = this.#resolver.calls.calleeOf(call).resolved;
    return callee !== undefined && /^[^(<]*\bconst\b/.test(callee.rawSignature);
  });

  /** Whether an expression is a constant, or with `ofReceiver` whether what its member is called on is one. */
  #isConstant(expression: Expression, ofReceiver = false): boolean {
    const { evaluator, types } = this.#resolver;
    const inConstantMethod = () => types.selfGiverAt(expression.scope)?.is(Flag.constant) === true;
    if (expression.kind === "literal") return expression.name === "__string";
    if (expression.kind === "self") return inConstantMethod();
    if (expression.kind === "unwrap") return this.#isConstant(expression.operand);
    if (expression.kind === "cast") return expression.operand.is(Flag.constant);
    if (expression.kind === "call") return this.#givesConstant(expression);
    if (expression.kind !== "name" && expression.kind !== "member") return false;
    if (!ofReceiver) {
      const variable = definitionOf(evaluator.denote(expression));
      if (variable?.is(Flag.constant)) return true;
      if (variable?.kind !== "field" || variable.type?.name === "__pointer") return false;
    }
    return expression.kind === "name" ? inConstantMethod() : this.#isConstant(expression.operand);
  }
}
