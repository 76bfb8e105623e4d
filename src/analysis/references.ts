// The places that use a definition.
import { type Definition, type Expression, Flag, type SourceFile } from "../native/facts/index.ts";
import { type Callee, noCallee } from "../resolve/calls.ts";
import { isPath } from "../resolve/names.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { definitionOf, optionsOf } from "../resolve/values.ts";
import type { Codebase } from "./codebase.ts";
import type { Deadline } from "./deadline.ts";
import type { Confidence } from "./graph.ts";
import { principalOf } from "./identity.ts";
import {
  constructorsOf,
  declaringTypeOf,
  directSubtypesOf,
  isConstructor,
  isWrittenAsSupertype,
} from "./inheritance.ts";
import { type Mention, MentionSearch, pathsIn } from "./mentions.ts";
import { enclosingOf } from "./naming.ts";
import { perCodebase } from "./per-codebase.ts";

export type Role = "call" | "type" | "read" | "write" | "import" | "supertype";

export interface Reference {
  file: SourceFile;
  /** Of the name, in UTF-8 bytes of the decoded text. */
  start: number;
  /** As it is spelled here, which may be an alias. Empty where no name is written, as in `super(…)`. */
  name: string;
  role: Role;
  confidence: Confidence;
  /** Undefined in top-level code. */
  enclosing: Definition | undefined;
  /** The name or member; none for a place that the facts hold as a definition, such as `self.x = 1`. */
  expression?: Expression | undefined;
}

/** Resolved ones first, then by file and position. */
export const inOrder = (a: Reference, b: Reference) =>
  Number(a.confidence === "possible") - Number(b.confidence === "possible") ||
  (a.file === b.file ? a.start - b.start : a.file.path < b.file.path ? -1 : 1);

/** What a call names, without type arguments. */
export function calledBy(site: Expression): Expression {
  let named = site.kind === "call" || site.kind === "new" ? site.operand : site;
  while (named.kind === "generic" || named.kind === "narrowed") named = named.operand;
  return named;
}

/** A file's first few lookups scan its rows, which costs far less than making an object of each of its calls. */
const MAX_SCANS = 32;
const scansByFile = new WeakMap<SourceFile, number>();
const callsByFile = new WeakMap<SourceFile, Map<number, Expression[]>>();

function callsAt(file: SourceFile, start: number): readonly Expression[] {
  const scans = (scansByFile.get(file) ?? 0) + 1;
  scansByFile.set(file, scans);
  if (scans <= MAX_SCANS) return file.expressionsWithin(["call", "new"], start, start + 1);
  let calls = callsByFile.get(file);
  if (!calls) {
    callsByFile.set(file, (calls = new Map<number, Expression[]>()));
    for (const call of file.expressions(["call", "new"]))
      if (!calls.get(call.start)?.push(call)) calls.set(call.start, [call]);
  }
  return calls.get(start) ?? [];
}

class ReferenceSearch {
  readonly #codebase: Codebase;
  readonly #resolver: Resolver;
  readonly #target: Definition;
  readonly #deadline: Deadline;
  readonly #onlyCalls: boolean;
  /** The type that the target is the constructor of. */
  readonly #constructed: Definition | undefined;
  readonly #found = new Map<SourceFile, Map<number, Reference>>();

  constructor(codebase: Codebase, target: Definition, deadline: Deadline, onlyCalls: boolean) {
    this.#codebase = codebase;
    this.#resolver = codebase.resolverFor(target.file)!;
    this.#target = target;
    this.#deadline = deadline;
    this.#onlyCalls = onlyCalls;
    this.#constructed = isConstructor(codebase, target) ? declaringTypeOf(codebase, target) : undefined;
  }

  run(): Reference[] {
    const target = this.#target;
    this.#search(target);
    const { rules } = this.#resolver;
    const isCallOperator = rules.isCallOperator?.(target) ?? target.name === rules.callOperator;
    const owner = isCallOperator ? declaringTypeOf(this.#codebase, target) : this.#constructed;
    // A set's iterator also visits what is added meanwhile.
    const types = new Set(owner?.name ? [owner] : []);
    for (const type of types) {
      this.#search(type);
      for (const heir of this.#constructed ? directSubtypesOf(this.#codebase, type, this.#deadline) : []) {
        if (heir.type.name && constructorsOf(this.#codebase, heir.type).includes(target)) types.add(heir.type);
      }
    }
    return [...this.#found.values()].flatMap((inFile) => [...inFile.values()]).sort(inOrder);
  }

  /** Looks where `named` is written, which is the target or a type whose uses may run it. */
  #search(named: Definition): void {
    const search = new MentionSearch(this.#codebase, named, this.#deadline);
    const isTarget = named === this.#target;
    for (const [file, mentions] of search.byFile) {
      if (this.#deadline.isUp()) return;
      let escapes = file === named.file && named.hasMembers;
      for (const mention of mentions) {
        if (this.#addCalls(mention, isTarget)) continue;
        escapes ||= (mention.meaning === "named" || mention.meaning === "held") && !isImport(mention);
        if (isTarget && !this.#onlyCalls) this.#addUse(mention);
      }
      const isCopied = mentions.some(
        ({ holders, meaning }) => meaning === "named" && holders.some((each) => each.is(Flag.local)),
      );
      if (escapes && (!named.isVariable || isCopied)) this.#addIndirectCalls(file);
      if (isTarget && named.isCallable) this.#addBareSupers(file);
      if (isTarget && !this.#onlyCalls) this.#addAssignments(file, search);
    }
    if (named.hasMembers && !search.byFile.has(named.file)) this.#addIndirectCalls(named.file);
    if (isTarget) this.#addCallsOfResult();
  }

  /** A function that another returns, as a decorator does, is called where that one is. */
  #addCallsOfResult(): void {
    const { parent, name, isCallable } = this.#target;
    if (!isCallable || !parent?.isCallable || !pathsIn(parent.value).some((path) => path.name === name)) return;
    const givers = new Set([parent]);
    const files = new Set<SourceFile>();
    for (const giver of givers) {
      for (const { file, start, enclosing } of callsTo(this.#codebase, giver, this.#deadline)) {
        files.add(file);
        const handsOn = enclosing?.value?.kind === "call" && enclosing.value.start === start;
        if (handsOn && !enclosing.parent?.isCallable) givers.add(enclosing);
      }
    }
    for (const file of files) this.#addIndirectCalls(file);
  }

  #add(reference: Reference): void {
    const inFile = this.#found.get(reference.file) ?? new Map<number, Reference>();
    this.#found.set(reference.file, inFile);
    const known = inFile.get(reference.start);
    const isBetter =
      !known || (reference.confidence === "resolved" && (known.confidence === "possible" || reference.role === "call"));
    if (isBetter) inFile.set(reference.start, reference);
  }

  #addAt(expression: Expression, role: Role, confidence: Confidence, site = expression): void {
    const { file, start } = site;
    const name =
      expression.start === start && expression.kind !== "import" && isPath(expression) ? expression.name : "";
    this.#add({ file, start, name, role, confidence, enclosing: enclosingOf(site), expression });
  }

  /** False if nothing is called here. */
  #addCalls({ expression, meaning }: Mention, isTarget: boolean): boolean {
    const { calls } = this.#resolver;
    const sites = callsAt(expression.file, expression.start).filter((site) => calledBy(site) === expression);
    if (sites.length === 0 && calls.isBareCall(expression)) sites.push(expression);
    for (const site of sites) {
      const confidence = this.#confidenceOf(calls.calleeOf(site));
      // Calling a variable is a use of it, whichever function the resolver finds in it.
      if (isTarget && meaning === "named" && this.#target.isVariable) this.#addAt(expression, "call", "resolved", site);
      else if (confidence) this.#addAt(expression, "call", confidence, site);
      else if (isTarget && !this.#target.isCallable) return false;
    }
    return sites.length > 0;
  }

  /** Ruby's `super` calls the next method of the name that it is written in. */
  #addBareSupers(file: SourceFile): void {
    if (!this.#resolver.rules.callsWithoutParentheses || file.declarations(this.#target.name).length === 0) return;
    for (const expression of file.expressions(["name"], "super"))
      this.#addCalls({ expression, meaning: "other", holders: [] }, false);
  }

  /** Calls that need not spell the target: `super(…)`, `f.call(…)`, `make<T>()`, or of a variable that holds it. */
  #addIndirectCalls(file: SourceFile): void {
    const { calls, names, rules } = this.#resolver;
    const isLocal = ({ name, scope, start }: Expression) => {
      const holder = definitionOf(names.lexical(name, scope, start, "call"));
      return holder?.isVariable || holder?.kind === "property";
    };
    const bare = rules.callsWithoutParentheses
      ? file.expressions(["name", "member"], "new").filter((each) => calls.isBareCall(each))
      : [];
    for (const site of [...file.expressions(["call", "new"]), ...bare]) {
      const operand = isPath(site) ? site : site.operand;
      const isPlain =
        site.name === "" &&
        (operand.kind === "member"
          ? !INDIRECT_MEMBERS.has(operand.name)
          : operand.kind === "name" && !isLocal(operand));
      const confidence = isPlain && !OWN_TYPE.has(operand.name) ? undefined : this.#confidenceOf(calls.calleeOf(site));
      if (!confidence) continue;
      this.#addAt(calledBy(site), "call", confidence, site);
    }
  }

  #isTarget = (definition: Definition) => principalOf(this.#codebase, definition) === this.#target;

  #confidenceOf({ resolved, ambiguous, creates, unknownMember }: Callee): Confidence | undefined {
    if (resolved.some(this.#isTarget) || creates?.some(this.#isTarget)) return "resolved";
    if (ambiguous.some(this.#isTarget)) return "possible";
    // The call graph points to a type that has no constructor of its own.
    const inherits = (type: Definition) =>
      resolved.includes(type) && constructorsOf(this.#codebase, type).includes(this.#target);
    if (this.#constructed && creates?.some(inherits)) return "resolved";
    return unknownMember === this.#target.name && this.#mayBeCalledBlindly() ? "possible" : undefined;
  }

  #isCallableByName: boolean | undefined;

  #mayBeCalledBlindly(): boolean {
    const blind = { ...noCallee(), unknownMember: this.#target.name };
    return (this.#isCallableByName ??= this.#resolver.calls.possibleTargets(blind).some(this.#isTarget));
  }

  #addUse(mention: Mention): void {
    const { expression, meaning, holders } = mention;
    const target = this.#target;
    // `export default function f` reads the name where it is defined.
    if (expression.file === target.file && expression.start === target.nameStart) return;
    const role = roleOf(mention);
    if (meaning === "unknown" && expression.name === target.name && !target.is(Flag.local)) {
      if (expression.kind === "member" || !declaringTypeOf(this.#codebase, target))
        this.#addAt(expression, role, "possible");
    }
    if (meaning !== "named") return;
    const [binding] = holders;
    if (binding?.kind === "import" && (expression.kind === "import" || expression.name === "default")) {
      return this.#addDefinition(binding, "import", "resolved");
    }
    this.#addAt(expression, role, role !== "import" && this.#isOverloaded(expression) ? "possible" : "resolved");
  }

  /** Without arguments, nothing tells which overload is meant. */
  #isOverloaded(expression: Expression): boolean {
    const { evaluator, rules } = this.#resolver;
    if (rules.overloads !== "best" || !this.#target.isCallable) return false;
    const isRival = (each: Definition) => each.isCallable && each.scope === this.#target.scope && !this.#isTarget(each);
    return optionsOf(evaluator.denote(expression)).some(
      (each) => each.is === "defined" && each.definitions.some(isRival),
    );
  }

  #addDefinition(definition: Definition, role: Role, confidence: Confidence): void {
    const { file, nameStart: start, name, scope } = definition;
    this.#add({ file, start, name, role, confidence, enclosing: enclosingOf({ scope, start }) });
  }

  /** The facts hold `a.x = 1` as a definition, and not as an expression. */
  #addAssignments(file: SourceFile, search: MentionSearch): void {
    const { declarations, evaluator, members } = this.#resolver;
    const target = this.#target;
    for (const each of target.is(Flag.local) ? target.scope.named(target.name) : file.declarations(target.name)) {
      if (each === target || !each.isVariable || each.is(Flag.declaration)) continue;
      if (this.#isTarget(each)) {
        if (each.hasOwner || each.value) this.#addDefinition(each, "write", "resolved");
      } else if (each.owner && !declarations.ownerOf(each) && !target.is(Flag.local)) {
        const meaning = search.meaningOf(members.of(evaluator.evaluate(each.owner), each.name, "value", file), "value");
        if (meaning === "named") this.#addDefinition(each, "write", "resolved");
        else if (meaning === "unknown") this.#addDefinition(each, "write", "possible");
      }
    }
  }
}

/** Members that call what they stand on, or its class. */
const INDIRECT_MEMBERS = new Set(["call", "apply", "constructor", "__class__", "new"]);

/** Names that make an instance of the type that they are written in. */
const OWN_TYPE = new Set(["Self", "new", "self", "static", "parent"]);

const isImport = ({ expression, holders }: Omit<Mention, "meaning">) =>
  expression.is(Flag.imported) || holders.some((each) => each.isAlias || each.is(Flag.hidden));

export function roleOf(mention: Omit<Mention, "meaning">): Role {
  const { expression } = mention;
  if (isImport(mention)) return "import";
  if (isWrittenAsSupertype(expression)) return "supertype";
  return expression.is(Flag.written) ? "write" : expression.is(Flag.type) ? "type" : "read";
}

function search(
  codebase: Codebase,
  definition: Definition,
  deadline: Deadline,
  onlyCalls: boolean,
): readonly Reference[] {
  if (!definition.name || !codebase.resolverFor(definition.file)) return [];
  return new ReferenceSearch(codebase, principalOf(codebase, definition), deadline, onlyCalls).run();
}

/** Every use of this very definition, but not its declarations (`partsOf`) or the uses of what it overrides. */
export const referencesTo = perCodebase((codebase, definition: Definition, deadline) =>
  search(codebase, definition, deadline, false),
);

/** The calls alone. A class's are its constructions; a constructor's include those of the subclasses that inherit it. */
export const callsTo = perCodebase((codebase, definition: Definition, deadline) =>
  search(codebase, definition, deadline, true),
);
