// What a call in or into Kotlin or Scala runs, and what it gives.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { type Callee, noCallee } from "../../resolve/calls.ts";
import { Memo, cached } from "../../resolve/memo.ts";
import { isPath } from "../../resolve/names.ts";
import {
  type Bindings, type Defined, UNKNOWN, type Value, defined, instance, outside,
} from "../../resolve/values.ts"; // prettier-ignore
import type { Jvm } from "./jvm.ts";
import { type Choice, type Match, isFunctionArgument } from "./matcher.ts";
import {
  callOperatorOf, isData, isFunction, isJava, isObject, isOperatorFunction, isScala, isStored, parametersOf,
} from "./shapes.ts"; // prettier-ignore
import { calledBy, lambdaOf } from "./sites.ts";

export interface Application extends Choice {
  /** What is called, where that is no function or constructor that we can see. */
  readonly other?: Value;
  /** The property whose value is called. */
  readonly holder?: Definition | undefined;
}

const nothingKnown = (other: Value): Application => ({ matches: [], applies: true, other });
const isCall = ({ kind }: Expression) => kind === "call" || kind === "new";

export class Applications {
  readonly #jvm: Jvm;
  readonly #applications: Memo<Expression, Application>;

  constructor(jvm: Jvm) {
    this.#jvm = jvm;
    this.#applications = new Memo(
      jvm.resolver.recursion,
      (site: Expression) => this.#find(site),
      () => nothingKnown(UNKNOWN),
    );
  }

  /** For a call, or a name that is one without parentheses. Later lists of arguments share that of the first. */
  at(site: Expression): Application {
    return this.#applications.get(site);
  }

  #find(site: Expression): Application {
    const { evaluator } = this.#jvm.resolver;
    if (!isCall(site)) return this.#ofBareName(site);
    const named = calledBy(site);
    const earlier = isCall(named) ? this.at(named) : undefined;
    if (earlier?.matches.some(({ calls }) => calls.some(({ id }) => id === site.id))) return earlier;
    const calls = [site, ...this.#jvm.sitesIn(site.file).callsAfter(site)];
    const callee = isPath(named) ? evaluator.denote(named) : evaluator.evaluate(named);
    return this.of(callee, calls);
  }

  #ofBareName(site: Expression): Application {
    const callee = this.#jvm.resolver.evaluator.denote(site);
    if (callee.is !== "defined") return nothingKnown(callee);
    const functions = { ...callee, definitions: callee.definitions.filter(isFunction) };
    // A setter's argument is what is assigned.
    if (site.is(Flag.written) && !isScala(site)) {
      const setter = (definition: Definition) => ({ definition, callee, calls: [], isPartial: false, pairs: [] });
      return { matches: functions.definitions.map(setter), applies: true };
    }
    return this.#jvm.matcher.best(functions, []);
  }

  /** Applies what a name means to the lists of arguments after it. */
  of(callee: Value, calls: readonly Expression[]): Application {
    const { matcher, resolver } = this.#jvm;
    const call = calls[0]!;
    if (callee.is !== "defined") return this.#ofValue(callee, calls);
    const candidates = this.#candidatesIn(callee, call);
    const choice = candidates.definitions.length > 0 ? matcher.best(candidates, calls) : undefined;
    // The preludes leave out most constructors.
    const isStandardType = (each: Definition) => each.file.isOutside && !isFunction(each);
    if (choice && candidates.definitions.every(isStandardType)) return { ...choice, applies: true };
    const holder = callee.definitions.find(isStored);
    if (choice && (choice.applies || !holder)) return choice;
    if (!holder) {
      const type = resolver.types.apply(callee, []);
      return nothingKnown(type.is === "outside" ? type : UNKNOWN);
    }
    // Another language reads and sets a property through methods.
    const isAccessor = holder.kind === "property" ? !holder.file.isOutside : holder.form === "component";
    if (isJava(call) || (isAccessor && holder.file.language !== call.file.language))
      return { matches: [{ definition: holder, callee, calls: [call], isPartial: false, pairs: [] }], applies: true };
    return { ...this.#ofValue(resolver.variables.read({ ...callee, definitions: [holder] }), calls), holder };
  }

  /** A value is called through its `invoke` or `apply`, unless it is a function itself. */
  #ofValue(value: Value, calls: readonly Expression[]): Application {
    const { matcher, resolver } = this.#jvm;
    const call = calls[0]!;
    if (value.is === "outside" || value.is === "unknown") return nothingKnown(value);
    const functions =
      value.is === "defined"
        ? value
        : resolver.members.find(
            this.#jvm.lookupIn(call.file).asCollection(value),
            callOperatorOf(call),
            "call",
            call.file,
          );
    if (functions?.is !== "defined" || !functions.definitions.every(isFunction)) return nothingKnown(UNKNOWN);
    const choice = matcher.best(functions, calls);
    return functions.definitions[0]!.name === "" ? { ...choice, applies: true } : choice;
  }

  /** The functions of a name, the constructors of its class and the `apply` or `invoke` of its object. */
  #candidatesIn(callee: Defined, call: Expression): Defined {
    const { resolver } = this.#jvm;
    const functions = call.kind === "new" ? [] : callee.definitions.filter(isFunction);
    const named = callee.definitions.filter((each) => each.hasMembers || each.kind === "type");
    if (named.length === 0) return { ...callee, definitions: functions };
    const written = named.find((each) => !isObject(each));
    const created = written && resolver.types.apply(defined([written], callee.bound), []);
    const type = created?.is === "instance" ? created.type : undefined;
    const constructors = type ? constructorsOf(type, call) : [];
    if (call.kind === "new" || calledBy(call).name === "copy") return defined(constructors, callee.bound);

    const operator = resolver.members.find(defined(named), callOperatorOf(call), "call", call.file);
    const isStatic = operator?.is === "defined" && operator.receiver?.is === "instance";
    const operators = isStatic ? operator.definitions.filter(isFunction) : [];
    // A Scala class's own `apply` methods hide its constructors, but a case class gets one more.
    const mayCreate = !isScala(call) || operators.length === 0 || (type && isData(type));
    const primary = isScala(call) && type && isData(type) ? [type] : constructors;
    const { subtyping, matcher } = this.#jvm;
    const isReplaced = (constructor: Definition) =>
      isScala(call) &&
      operators.some((each) => {
        const [ours, theirs] = [parametersOf(each), parametersOf(constructor)];
        const typeOf = (parameter: Definition) => matcher.typeOf(parameter, callee.bound);
        return (
          ours.length === theirs.length && ours.every((p, at) => subtyping.areSame(typeOf(p), typeOf(theirs[at]!)))
        );
      });
    const definitions = [...functions, ...operators, ...(mayCreate ? primary.filter((each) => !isReplaced(each)) : [])];
    return isStatic ? { ...operator, definitions } : { ...callee, definitions };
  }

  /** The callee's bindings, and its own type parameters as the arguments before the function `until` show them. */
  bindingsOf({ definition, callee, calls, pairs }: Match, site: Expression, until?: Expression): Bindings {
    const { evaluator, inference, types } = this.#jvm.resolver;
    const generic = definition.kind === "constructor" ? (definition.parent ?? definition) : definition;
    const { operand } = calls[0] ?? site;
    const written = operand.kind === "generic" ? operand.arguments.map((each) => types.evaluate(each)) : [];
    const bound = types.bind(generic, written, callee.bound);
    const wanted = types.parametersOf(generic).filter((each) => !bound.has(each));
    if (wanted.length === 0) return bound;
    const found = new Map<Definition, Value>();
    const functions = pairs.filter(({ value }) => isFunctionArgument(value));
    const end = until ? functions.findIndex(({ value }) => value.id === until.id) : undefined;
    for (const pair of [...pairs.filter((each) => !functions.includes(each)), ...functions.slice(0, end)]) {
      if (found.size === wanted.length) break;
      const isShorthand = functions.includes(pair) && !lambdaOf(pair.value);
      const signature = isShorthand && inference.signatureOf(pair.wanted);
      const pattern = signature ? this.resultOf(signature) : pair.wanted;
      const value = evaluator.evaluate(pair.value.kind === "spread" ? pair.value.operand : pair.value);
      inference.unify(pattern, value, wanted, found);
    }
    for (const each of wanted) if (!found.has(each)) found.set(each, UNKNOWN);
    return new Map([...bound, ...found]);
  }

  resultOf({ definitions, bound, receiver }: Defined): Value {
    const { inference, types } = this.#jvm.resolver;
    return types.substitute(inference.returnedBy(definitions[0]!), bound, receiver);
  }

  valueOf(site: Expression): Value {
    const { inference, variables } = this.#jvm.resolver;
    // Scala's `new A { … }` is an instance of the class that it defines.
    const anonymous = site.kind === "new" && isScala(site) ? site.scope.owner : undefined;
    if (anonymous?.name === "" && anonymous.supertypes[0]?.operand.id === site.operand.id) return instance(anonymous);
    const { matches, applies, other } = this.at(site);
    if (other?.is === "outside" && isCall(site)) {
      const arithmetic = this.#jvm.expressions.arithmeticResult(site);
      if (arithmetic) return arithmetic;
      const result = inference.resultOf(this.#jvm.resolver.evaluator.evaluate(site.operand), site);
      // No `new` tells a constructor from a function, but the capital does.
      const isCreation = /(?:^|\.)[A-Z]\w*$/.test(other.name) && !isScala(site);
      return isCreation ? outside(other.name, true) : result;
    }
    if (!applies) return UNKNOWN;
    const results = matches.map((match): Value => {
      const { definition, callee, calls } = match;
      if (match.isPartial || (calls.length > 0 && calls.at(-1)!.id !== site.id)) return UNKNOWN;
      if (definition.isVariable) return variables.read({ ...callee, definitions: [definition] });
      const bound = this.bindingsOf(match, site);
      if (definition.hasMembers) return instance(definition, bound);
      if (definition.kind === "constructor") return definition.parent ? instance(definition.parent, bound) : UNKNOWN;
      const result = this.resultOf(defined([definition], bound, callee.receiver));
      const isAppliedToResult = calls.length === 0 && isCall(site);
      if (!isAppliedToResult) return result;
      const [next] = this.#ofValue(result, [site]).matches;
      return next ? this.resultOf(defined([next.definition], this.bindingsOf(next, site))) : UNKNOWN;
    });
    const [first = UNKNOWN] = results;
    return results.every((each) => each === first || this.#jvm.subtyping.areSame(each, first)) ? first : UNKNOWN;
  }

  /** Scala calls a method by naming it. Kotlin reads and sets a Java property by its bare name. */
  isBareCall(reference: Expression): boolean {
    if (reference.is(Flag.imported | Flag.constant)) return false;
    const denoted = this.#jvm.resolver.evaluator.denote(reference);
    if (denoted.is === "unknown") return isScala(reference) && reference.kind === "member";
    return denoted.is === "defined" && this.namesCall(reference, denoted);
  }

  namesCall(reference: Expression, { definitions }: Defined): boolean {
    return isFunction(definitions[0]!) && !reference.is(Flag.called) && this.at(reference).applies;
  }

  /** What a Kotlin operator may call. Other languages' methods need no modifier for it, nor does an override. */
  readonly #operatorsNamed = cached((name: string) =>
    this.#jvm.resolver.declarations
      .defined(name)
      .filter(
        (each) =>
          isFunction(each) && (each.file.language !== "kotlin" || each.is(Flag.override) || isOperatorFunction(each)),
      ),
  );

  calleeOf(site: Expression): Callee {
    const callee = noCallee();
    const named = isCall(site) ? calledBy(site) : site;
    // `a[i] = b` does not call `get`, nor `a(i) = b` call `apply`.
    if (isCall(site) && site.is(Flag.written)) return callee;
    const application = this.at(site);
    const { matches, applies, other, holder } = application;
    if (isCall(named) && application === this.at(named)) return callee;
    const isOperator = site.name === "operator" || site.name === "mixed";
    if (other?.is === "outside" && !holder && !isOperator && isPath(named)) callee.outside.push(other.name);
    if (other?.is === "unknown" && !holder && isPath(named)) {
      if (isOperator && !isScala(site)) callee.ambiguous.push(...this.#operatorsNamed(named.name));
      else callee.unknownMember = named.name;
    }

    for (const { definition } of matches) {
      const created = definition.hasMembers ? definition : definition.kind === "constructor" && definition.parent;
      if (created && named.name === "copy") callee.outside.push(`${created.name}.copy`);
      else if (definition.file.isOutside && !isOperator) callee.outside.push(outsideNameOf(definition));
      else if (definition.name && !definition.file.isOutside) {
        // A function that a variable holds is not the one that is named here.
        if (holder && !["apply", "invoke"].includes(definition.name)) continue;
        (applies && matches.length === 1 ? callee.resolved : callee.ambiguous).push(definition);
        if (created && matches.every((each) => each.definition === created || each.definition.parent === created))
          callee.creates = [created];
      }
    }
    const isLasting = holder && !holder.is(Flag.local) && holder.kind !== "parameter" && !holder.file.isOutside;
    // `names(0)` looks an item up, where `onDone()` calls what the property holds.
    const holdsFunction = matches.every(({ definition }) => definition.name === "");
    if (isLasting && holdsFunction) callee.resolved.push(holder);
    return callee;
  }
}

/** The class stands for its primary constructor, or for the one that Java gives a class with none. */
function constructorsOf(type: Definition, call: Expression): Definition[] {
  const written = type.body!.definitions.filter(({ kind }) => kind === "constructor");
  const hasPrimary = isJava(type) ? written.length === 0 || type.form === "record" : type.form !== "secondary";
  // Kotlin makes an instance of a functional interface as if it had a constructor.
  const isAbstract = (type.kind === "interface" || type.kind === "trait") && call.kind === "call";
  return isAbstract ? [] : hasPrimary ? [type, ...written] : written;
}

const outsideNameOf = ({ name, parent }: Definition) => (parent?.name ? `${parent.name}.${name}` : name);
