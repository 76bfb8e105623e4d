// What each occurrence of a word means.
import { familyOf } from "../../languages/catalog.ts";
import { Expression, type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { isPath, useOf } from "../../resolve/names.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined, optionsOf } from "../../resolve/values.ts";
import { type Occurrence, scopeAt, textAround } from "./occurrences.ts";
import { mayBeSyntax, wordOf } from "./words.ts";

/** One meaning of an occurrence. A shorthand such as `{ a }` has two, which can be renamed apart. */
export interface Reading {
  occurrence: Occurrence;
  side?: "key" | "value";
  /** The project's definitions of this word that it defines or may mean. They can only be renamed together. */
  means: Definition[];
  /** The name of something outside the project that it may mean too. */
  outside?: string;
  /** Set if it may mean something that cannot be told. */
  doubt?: "member" | "name" | "keyword" | "string" | "syntax";
  isProse?: boolean;
}

/** In `number | Options`, the member is that of the options. */
const ON_PRIMITIVE = /^(?:Number|String|Boolean|Function|str|int|bool)\./;
const MAX_EXPORT_STEPS = 16;
/** What comes before a name in a doc comment that tools read: `@param {Array<` or `{@link `. */
const DOC_REFERENCE =
  /@(?:param|arg|returns?|type|typedef|property|prop|extends|augments|implements|this|throws|template|satisfies)\s+\{[^}]*$|\{@link(?:code|plain)?\s+$/;

/** `module.exports = a` and the members of `module.exports = { a }` are variables only in form. */
const isExport = (each: Definition) =>
  each.isVariable && (each.is(Flag.hidden) || (each.parent?.kind === "object" && each.parent.is(Flag.hidden)));

export class Reader {
  readonly #resolver: Resolver;
  readonly #word: string;
  readonly #callsIn = cached(
    (file: SourceFile) => new Map(file.expressions(["call", "new"]).map((each) => [each.start, each])),
  );

  /** By where a string starts, the type whose member it names: `T["a"]`, `Pick<T, "a" | "b">`. */
  readonly #keysIn = cached((file: SourceFile) => {
    const keys = new Map<number, Expression>();
    const add = (key: Expression | undefined, type: Expression) => {
      if (key?.kind === "union") for (const each of key.arguments) add(each, type);
      else if (key?.kind === "literal" && key.detail === this.#word) keys.set(key.start, type);
    };
    for (const { kind, name, operand, arguments: given } of file.language === "typescript"
      ? file.expressions(["typeOf", "generic"])
      : []) {
      if (name === "lookup") add(given[0], operand);
      else if (kind === "generic" && ["Pick", "Omit"].includes(operand.name)) add(given[1], given[0]!);
    }
    return keys;
  });

  constructor(resolver: Resolver, word: string) {
    this.#resolver = resolver;
    this.#word = word;
  }

  read(occurrence: Occurrence): Reading[] {
    const { definitions, expressions, within } = occurrence;
    // The last step of an imported path may be recorded as a name too.
    const members = within.shorthand ? [] : expressions.filter(({ kind }) => kind === "member");
    const all = [...definitions, ...(members.length > 0 ? members : expressions)];
    if (all.length === 0) return [this.#withoutFacts(occurrence)];
    // An import or export keeps its name in step with what it hands on.
    const isHandedOn = definitions.some((each) => each.isAlias || isExport(each));
    if (!within.shorthand || isHandedOn) return [this.#ofFacts(occurrence, all)];

    const isKey = (fact: Definition | Expression) =>
      fact.kind === "field" || fact.kind === "member" || (fact.kind === "name" && fact.is(Flag.hidden));
    const keys = all.filter(isKey);
    const key = keys.length > 0 ? this.#ofFacts(occurrence, keys) : this.#withoutFacts(occurrence);
    return [
      { ...key, side: "key" },
      {
        ...this.#ofFacts(
          occurrence,
          all.filter((fact) => !isKey(fact)),
        ),
        side: "value",
      },
    ];
  }

  #ofFacts(occurrence: Occurrence, facts: readonly (Definition | Expression)[]): Reading {
    const reading: Reading = { occurrence, means: [] };
    const isImported = facts.some((fact) => !(fact instanceof Expression) && fact.isAlias);
    for (const fact of facts) {
      if (fact instanceof Expression) this.#addPath(reading, fact, isImported);
      else this.#addDefinition(reading, fact);
    }
    // A definition's own name may be read as a use too, as in `TEST(Suite, name)`.
    if (reading.outside === this.#word && facts.some((fact) => reading.means.includes(fact as Definition)))
      delete reading.outside;
    return reading;
  }

  #addPath(reading: Reading, path: Expression, isImported: boolean, steps = 0): void {
    const { evaluator } = this.#resolver;
    const doubt = path.kind === "member" || path.is(Flag.hidden) ? "member" : "name";
    // An import brings both the type and the value of its name.
    const other = isImported ? (["value", "call", "type"] as const).filter((use) => use !== useOf(path)) : [];
    const values = [evaluator.denote(path), ...other.map((use) => evaluator.denoteAs(path, use))];
    const isDefined = (value: Value) => optionsOf(value).some(({ is }) => is === "defined");
    for (const value of values.some(isDefined) ? values.filter(isDefined) : values.slice(0, 1))
      this.#add(reading, value, doubt, steps);
    // A name that nothing binds may be a global that some other file sets.
    if (path.kind === "name" && reading.outside === path.name && reading.means.length === 0) reading.doubt = "name";
  }

  #add(reading: Reading, value: Value, doubt: Reading["doubt"], steps = 0): void {
    for (const option of optionsOf(value)) {
      if (option.is === "unknown") reading.doubt = doubt;
      else if (option.is === "outside" && !ON_PRIMITIVE.test(option.name)) reading.outside = option.name;
      for (const each of option.is === "defined" ? option.definitions : []) {
        if (each.file.isOutside) reading.outside = `the standard ${each.name}`;
        else if (wordOf(each.name) === this.#word) reading.means.push(each);
        else if (isExport(each) && steps < MAX_EXPORT_STEPS) this.#addValueOf(reading, each, steps + 1);
      }
    }
  }

  /** What an import, export or alias stands for, if that has our word for its name too. */
  #addValueOf(reading: Reading, { value }: Definition, steps = 0): void {
    const found: Reading = { occurrence: reading.occurrence, means: [] };
    if (value?.kind === "definition") this.#add(found, defined([value.definition]), undefined, steps);
    else if (value && isPath(value)) this.#addPath(found, value, true, steps);
    reading.means.push(...found.means);
  }

  #addDefinition(reading: Reading, definition: Definition): void {
    const { declarations, evaluator, members } = this.#resolver;
    if (definition.kind === "package") return;
    if (definition.isAlias || isExport(definition)) this.#addValueOf(reading, definition);
    const { owner, name, file, value } = definition;
    if (definition.isAlias && value && isPath(value)) return;
    if (!owner || declarations.ownerOf(definition) || owner.is(Flag.type)) return void reading.means.push(definition);
    // `other.x = 1` sets something that is defined elsewhere.
    this.#add(reading, members.of(evaluator.evaluate(owner), name, "value", file), "member");
    if (reading.means.length > 0 || !definition.isVariable) reading.means.push(definition);
  }

  #withoutFacts(occurrence: Occurrence): Reading {
    const { within, file, start } = occurrence;
    const reading: Reading = { occurrence, means: [] };
    if (within.unrelated) return reading;
    if (within.keyword)
      return familyOf(file.language) === "ecmascript" ? this.#attribute(reading) : this.#keyword(reading);
    const keyed = within.string && this.#keysIn(file).get(start - 1);
    if (keyed) {
      const { members, types } = this.#resolver;
      this.#add(reading, members.of(types.evaluate(keyed), this.#word, "value", file), "string");
      return reading;
    }
    const [before, after] = textAround(occurrence, this.#word);
    const isInDoc = within.comment?.text.startsWith("/**") && DOC_REFERENCE.test(before) && !/["'/.#]$/.test(before);
    const isFormatted =
      within.format &&
      (/(?<!\{)(?:\{\{)*\{$/.test(before)
        ? /^[:}]/.test(after)
        : /\{[^{}]*:[^{}]*$/.test(before) && after.startsWith("$"));
    if (within.name || isFormatted || (isInDoc && !/^\??:/.test(after))) {
      const { names } = this.#resolver;
      const name = new Expression("name", isInDoc ? Flag.type : 0, this.#word, scopeAt(file, start), start);
      this.#add(reading, names.lookup(name, useOf(name)), isInDoc ? undefined : "string");
      // In a class's body, a Ruby symbol names a method of its instances.
      const type = within.name && name.scope.owner;
      if (type && reading.means.length === 0)
        reading.means.push(...this.#resolver.declarations.ownMembers(type, this.#word));
      if (reading.means.length > 0) return { occurrence, means: reading.means };
    }
    if (within.comment) return { occurrence, means: [], isProse: true };
    const isSyntax = !file.slab.hasSyntaxErrors && mayBeSyntax(this.#word, familyOf(file.language)!);
    if (!within.string) return isSyntax ? { occurrence, means: [] } : { occurrence, means: [], doubt: "syntax" };
    // A string that is a name or a dotted path may be looked up at run time; one with spaces is rather a message.
    const isCode = !/\s/.test(within.string.text) || /[.#:]$/.test(before) || after.startsWith("(");
    return isCode ? { occurrence, means: [], doubt: "string" } : { occurrence, means: [], isProse: true };
  }

  /** A JSX attribute names a member of the component's first parameter. A plain tag's is not the project's. */
  #attribute(reading: Reading): Reading {
    const { evaluator, inference, members, overloads } = this.#resolver;
    const { file, calleeStart } = reading.occurrence;
    const element = this.#callsIn(file).get(calleeStart!);
    const component = element && evaluator.evaluate(element.operand);
    const signature = component && inference.signatureOf(component);
    const props = signature ? overloads.parameterType(signature, 0) : UNKNOWN;
    if (element) this.#add(reading, members.of(props, this.#word, "value", file), "keyword");
    return reading;
  }

  /** It names a parameter of the callee, or a field of a class whose constructor is generated. */
  #keyword(reading: Reading): Reading {
    const { calls, evaluator, members, types } = this.#resolver;
    const { file, calleeStart } = reading.occurrence;
    const call = this.#callsIn(file).get(calleeStart!);
    const pattern = call ? undefined : file.expressions(["name", "member"]).find(({ start }) => start === calleeStart);
    const callee = call && calls.calleeOf(call);
    const matched = pattern
      ? optionsOf(evaluator.denote(pattern)).flatMap((each) => (each.is === "defined" ? each.definitions : []))
      : [];
    const targets = [...(callee?.resolved ?? matched), ...(callee?.ambiguous ?? [])];
    for (const target of targets) {
      const created = target.hasMembers ? types.selfOf(target) : undefined;
      const inherited = call && created?.is === "instance" && this.#resolver.overloads.constructorOf(created, call);
      const runs = inherited && !inherited.definitions[0]!.file.isOutside ? inherited.definitions[0]! : target;
      const parameter = runs.parameters.find(({ name }) => name === this.#word);
      if (parameter && !parameter.is(Flag.variadic)) reading.means.push(parameter);
      else if (created && runs === target)
        this.#add(reading, members.find(created, this.#word, "value", file) ?? UNKNOWN, "keyword");
      else reading.doubt = "keyword";
    }
    if (targets.length === 0) reading.doubt = "keyword";
    return reading;
  }
}
