// What each call reaches, and how sure that is.
import { type Definition, type Expression, Flag, NO_DEFINITIONS, type SourceFile } from "../native/facts/index.ts";
import { cached } from "./memo.ts";
import { isPath } from "./names.ts";
import { Part } from "./part.ts";
import { type Defined, type Value, optionsOf } from "./values.ts";

export interface Callee {
  /** Proved by scopes, imports or types. Several where the receiver or the name is one of several things. */
  resolved: Definition[];
  /** Overloads that the arguments do not tell apart. */
  ambiguous: Definition[];
  /** Names of what is called outside the project. */
  outside: string[];
  /** Set if the receiver, or a part of it, is unknown: any member of this name may be meant. */
  unknownMember?: string;
  /** The types that the call creates, whichever constructor it runs. */
  creates?: Definition[];
}

export const noCallee = (): Callee => ({ resolved: [], ambiguous: [], outside: [] });

const MAX_ALIAS_STEPS = 16;

const mayBeMethod = (value: Value) =>
  value.is === "unknown" || (value.is === "defined" && value.definitions[0]!.isCallable);

export class Calls extends Part {
  /** Every call in a file. Where parentheses are optional, that includes the names that turn out to be methods. */
  sitesIn(file: SourceFile): Expression[] {
    const { rules } = this.resolver;
    const written = file.expressions(["call", "new"]);
    const sites = rules.isCall ? written.filter((each) => rules.isCall!(each)) : written;
    if (!rules.callsWithoutParentheses && !rules.bareCallTest?.(file)) return sites;
    return [...sites, ...file.expressions(["name", "member"]).filter((each) => this.isBareCall(each))];
  }

  /** Whether a name or member that has no arguments after it is a call all the same. */
  isBareCall(reference: Expression): boolean {
    const { rules } = this.resolver;
    if (reference.is(Flag.called | Flag.type)) return false;
    if (!rules.callsWithoutParentheses) return rules.bareCallTest?.(reference.file)?.(reference) ?? false;
    if (reference.is(Flag.written)) return false;
    const denoted = this.resolver.evaluator.denote(reference);
    return denoted.is === "union" ? denoted.parts.some(mayBeMethod) : mayBeMethod(denoted);
  }

  calleeOf(site: Expression): Callee {
    const { rules } = this.resolver;
    return rules.callee ? rules.callee(site, () => this.#calleeOf(site)) : this.#calleeOf(site);
  }

  #calleeOf(site: Expression): Callee {
    let named = site.kind === "call" || site.kind === "new" ? site.operand : site;
    while (named.kind === "generic" || named.kind === "narrowed") named = named.operand;
    const callee = noCallee();
    const isKnown = this.add(callee, this.resolver.evaluator.denote(named), site);
    if (!isKnown && (named.kind === "member" || named.kind === "name")) callee.unknownMember = named.name;
    return callee;
  }

  /** Adds what calling `denoted` reaches. False if some of it is unknown. */
  add(callee: Callee, denoted: Value, site: Expression, steps = 0): boolean {
    if (denoted.is === "union") {
      let isKnown = true;
      for (const option of denoted.parts) isKnown = this.add(callee, option, site, steps) && isKnown;
      return isKnown;
    }
    if (denoted.is === "outside") callee.outside.push(denoted.name);
    else if (denoted.is === "defined") this.#addDefined(callee, denoted, site, steps);
    else if (denoted.is === "instance" || denoted.is === "module") this.#addValue(callee, denoted, site, steps);
    return denoted.is !== "unknown";
  }

  /** A value that has no name of its own here: a callable object, or a module that is a function. */
  #addValue(callee: Callee, value: Value, site: Expression, steps: number): void {
    const { inference, members } = this.resolver;
    const { callOperator } = this.resolver.rules;
    const operator =
      value.is === "module"
        ? callOperator && members.find(value, callOperator, "call", site.file)
        : inference.signatureOf(value);
    const isWritten =
      operator &&
      !(operator.is === "defined" && value.is === "instance" && operator.definitions[0]!.is(Flag.declaration));
    if (isWritten && steps < MAX_ALIAS_STEPS) this.add(callee, operator, site, steps + 1);
  }

  #addDefined(callee: Callee, denoted: Defined, site: Expression, steps: number): void {
    const first = denoted.definitions[0]!;
    const isPlainFunction = denoted.definitions.length === 1 && first.isCallable && first.kind !== "property";
    if (isPlainFunction && !this.resolver.rules.choose)
      this.#addTarget(callee, this.resolver.rules.implementationOf?.(first) ?? first);
    else this.#addAny(callee, denoted, site, steps);
  }

  #addAny(callee: Callee, denoted: Defined, site: Expression, steps: number): void {
    const { overloads, variables } = this.resolver;
    const { definitions } = denoted;
    const call = site.kind === "call" || site.kind === "new" ? site : undefined;
    const holders = definitions.filter((each) => variables.holdsValue(each));
    const functions = definitions.filter((each) => each.isCallable && !holders.includes(each));
    if (functions.length > 0) this.#addChosen(callee, overloads.choose({ ...denoted, definitions: functions }, call));
    else if (holders.length > 0) this.#addHolders(callee, { ...denoted, definitions: holders }, site, steps);
    else this.#addCreation(callee, denoted, call);
  }

  #addChosen(callee: Callee, chosen: readonly Definition[]): void {
    const targets = new Set(chosen.map((each) => this.resolver.rules.implementationOf?.(each) ?? each));
    const isAmbiguous = targets.size > 1 && this.resolver.rules.overloads === "best";
    for (const target of targets) this.#addTarget(callee, target, isAmbiguous);
  }

  #addTarget(callee: Callee, target: Definition, isAmbiguous = false): void {
    if (target.file.isOutside) {
      const container = this.resolver.declarations.containerOf(target);
      if (target.name) callee.outside.push(container?.name ? `${container.name}.${target.name}` : target.name);
    } else if (target.name) {
      const list = isAmbiguous ? callee.ambiguous : callee.resolved;
      if (!list.includes(target)) list.push(target);
    }
  }

  /** The type's own constructor, or the type if it has none. */
  #addCreation(callee: Callee, denoted: Defined, call: Expression | undefined): void {
    const { declarations, overloads, types } = this.resolver;
    for (const created of optionsOf(types.apply(denoted, []))) {
      if (created.is === "outside") callee.outside.push(created.name);
      if (created.is !== "instance") continue;
      (callee.creates ??= []).push(created.type);
      const constructors = created.type.file.isOutside ? undefined : overloads.constructorsOf(created);
      const container = constructors && declarations.containerOf(constructors.definitions[0]!);
      if (container && declarations.canonical(container) === created.type)
        this.#addChosen(callee, overloads.choose(constructors, call));
      else this.#addTarget(callee, created.type);
    }
  }

  /**
   * A variable that is just another name for a definition is followed. One that is computed is itself the target, unless
   * it is local, where the most that can be told is which function it holds.
   */
  #addHolders(callee: Callee, denoted: Defined, site: Expression, steps: number): void {
    const { evaluator, types, variables } = this.resolver;
    const { definitions } = denoted;
    const holder = definitions.find((each) => types.declaredTypeOf(each)) ?? definitions[0]!;
    if (holder.kind === "parameter" && definitions.length === 1) {
      for (const value of optionsOf(variables.read(denoted)))
        if (value.is === "instance") this.#addValue(callee, value, site, steps);
      return;
    }
    if (holder.kind === "variant") return this.#addTarget(callee, holder);
    if (steps >= MAX_ALIAS_STEPS) return;
    const isLocal = holder.is(Flag.local);
    const isPlain =
      definitions.length === 1 && holder.kind !== "property" && (isLocal || !types.declaredTypeOf(holder));
    const { value } = holder;
    const found = noCallee();
    if (isPlain && value && isPath(value)) this.add(found, evaluator.denoteAs(value, "call"), site, steps + 1);
    else if (isLocal || (isPlain && value?.kind === "definition"))
      this.add(found, variables.read(denoted), site, steps + 1);

    if (found.resolved.length + found.ambiguous.length + (isLocal ? found.outside.length : 0) === 0) {
      if (!isLocal) this.#addTarget(callee, holder);
      return;
    }
    // A local copy of a field holds whatever the field held then.
    for (const target of found.resolved) this.#addTarget(callee, target, isLocal && target.kind === "field");
    callee.ambiguous.push(...found.ambiguous);
    callee.outside.push(...found.outside);
    if (found.creates) (callee.creates ??= []).push(...found.creates);
  }

  /** What may be meant beyond what is proved: tied overloads, and members of the name if the receiver is unknown. */
  possibleTargets(callee: Callee): readonly Definition[] {
    const named = callee.unknownMember === undefined ? NO_DEFINITIONS : this.#callableNamed(callee.unknownMember);
    return [...new Set([...callee.ambiguous, ...named])].filter((each) => !callee.resolved.includes(each));
  }

  /** Whether there are any `possibleTargets`, found without gathering them all. */
  hasPossibleTargets({ ambiguous, unknownMember }: Callee): boolean {
    return ambiguous.length > 0 || (unknownMember !== undefined && this.#isAnyCallableNamed(unknownMember));
  }

  readonly #callableNamed = cached((name: string) =>
    this.resolver.declarations
      .defined(name)
      .filter(mayBeCalled)
      .map((each) => this.resolver.rules.implementationOf?.(each) ?? each),
  );

  readonly #isAnyCallableNamed = cached((name: string) => this.resolver.declarations.defined(name).some(mayBeCalled));
}

const mayBeCalled = (each: Definition) =>
  each.isCallable ? each.kind !== "macro" : each.kind === "class" || (each.kind === "field" && each.type !== undefined);
