// Where types fit by their shape, a value's member must keep the name that the type expected of it has.
import { join } from "node:path";
import { languageNamed } from "../../languages/catalog.ts";
import { Planner, queryFor } from "../../languages/queries.ts";
import { extractFile } from "../../native/extract.ts";
import {
  type Definition,
  type Expression,
  type ExpressionKind,
  Flag,
  type SourceFile,
} from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Value, defined, optionsOf } from "../../resolve/values.ts";
import { scopeAt } from "./occurrences.ts";

const planner = new Planner({
  facts: false,
  queries: (language, grammar) => [queryFor(language, grammar, "_flows") ?? ""],
});

/** How far into type arguments, items and fields two types are compared. */
const MAX_DEPTH = 3;

const partsOf = (value: Value): readonly Value[] =>
  optionsOf(value).flatMap((option) => (option.is === "intersection" ? option.parts.flatMap(partsOf) : option));

export class Flows {
  /** The members that meet something that is expected of them, be it ours or not. */
  readonly placed = new Set<Definition>();
  readonly #resolver: Resolver;
  readonly #name: string;
  readonly #tie: (definitions: Definition[]) => void;
  readonly #searched = new Set<SourceFile>();

  constructor(resolver: Resolver, name: string, tie: (definitions: Definition[]) => void) {
    this.#resolver = resolver;
    this.#name = name;
    this.#tie = tie;
  }

  /** Looks at what is passed, returned and assigned in a file. */
  search(file: SourceFile): void {
    if (this.#searched.size === this.#searched.add(file).size) return;
    const { evaluator, members, types, variables } = this.#resolver;
    for (const call of file.expressions(["call", "new"])) if (call.arguments.length > 0) this.#searchCall(call);
    if (file.language === "typescript") this.#searchCastsAndReturns(file);
    for (const each of file.definitions) {
      const { value, owner, kind, scope, name } = each;
      if (kind === "object") this.#searchLiteral(each);
      if (!value || each.isAlias) continue;
      const variable = kind === "assignment" ? scope.named(name).find((other) => other.kind !== "assignment") : each;
      const declared = each.isCallable ? types.declaredResultOf(each) : variable && types.declaredTypeOf(variable);
      if (declared) this.#meet(evaluator.evaluate(value), types.evaluate(declared), file);
      else if (owner && each.isVariable && file.language === "typescript")
        this.#meet(
          evaluator.evaluate(value),
          variables.read(members.of(evaluator.evaluate(owner), name, "value", file)),
          file,
        );
    }
  }

  #searchCastsAndReturns(file: SourceFile): void {
    const { evaluator, project, types, unwrapper } = this.#resolver;
    const plan = planner.planFor(languageNamed(file.slab.language)!, file.path);
    const captures = extractFile(
      { path: join(project.root, file.path), plan },
      file.slab.textLength * 2 + 4,
    ).captures();
    const byStart = (kinds: ExpressionKind[]) => file.expressions(kinds).map((each) => [each.start, each] as const);
    const written = new Map([...byStart(["name", "member"]), ...byStart(["call", "new"])]);
    const casts = new Map(captures.flatMap(({ name, match, start }) => (name === "type" ? [[match, start]] : [])));
    const literals = new Map(file.definitionsOfKind(["object"]).map((each) => [each.body!.start, each]));
    for (const { start, match, nodeType } of captures.filter(({ name }) => name === "given")) {
      const [expression, literal] = [written.get(start), literals.get(start)];
      const scope = expression?.scope ?? scopeAt(file, start);
      const callable = scope.enclosing?.isCallable ? scope.enclosing : undefined;
      const declared = casts.has(match) ? written.get(casts.get(match)!) : callable && types.declaredResultOf(callable);
      const self = nodeType === "this" ? types.selfAt(scope) : literal && types.selfOf(literal);
      const given = declared && (expression ? evaluator.evaluate(expression) : self);
      if (given) this.#meet(given, unwrapper.apply(types.evaluate(declared), "await", file), file);
    }
  }

  #searchLiteral(literal: Definition): void {
    const { inference, types, unwrapper } = this.#resolver;
    const { parent, file, context } = literal;
    const expected = inference.expectedOf(literal);
    this.#meet(types.selfOf(literal), expected, file);
    // The facts do not say what a function returns if it declares its result, so any free literal in it may be that.
    const isFree = expected.is === "unknown" && !context && !literal.is(Flag.declaration);
    const declared = isFree && parent?.isCallable && types.declaredResultOf(parent);
    if (!declared) return;
    const result = unwrapper.apply(types.evaluate(declared), "await", file);
    for (const each of [result, unwrapper.apply(result, "element", file)])
      this.#meet(types.selfOf(literal), each, file);
  }

  #searchCall(call: Expression): void {
    const { evaluator, inference, overloads, types } = this.#resolver;
    for (const option of optionsOf(evaluator.evaluate(call.operand))) {
      const created = option.is === "defined" && option.definitions[0]!.hasMembers && types.apply(option, []);
      const callee =
        created && created.is === "instance" ? overloads.constructorsOf(created) : inference.signatureOf(option);
      for (const chosen of callee ? overloads.choose(callee, call) : []) {
        call.arguments.forEach((argument, index) => {
          const expected = overloads.parameterType(defined([chosen], callee!.bound, callee!.receiver), index);
          if (expected.is !== "unknown") this.#meet(evaluator.evaluate(argument), expected, call.file);
        });
      }
    }
  }

  #membersOf(value: Value, from: SourceFile): Definition[] {
    const name = this.#name;
    const found = partsOf(value).flatMap((part) => this.#resolver.members.find(part, name, "value", from) ?? []);
    return found
      .flatMap(optionsOf)
      .flatMap((each) => (each.is === "defined" ? each.definitions : []))
      .filter((each) => each.name === name);
  }

  #meet(value: Value, expected: Value, from: SourceFile, depth = 0): void {
    if (value === expected || expected.is === "unknown" || depth > MAX_DEPTH) return;
    const { inference, members, unwrapper, variables } = this.#resolver;
    const has = this.#membersOf(value, from).filter(({ file }) => !file.isOutside);
    const needs = has.length > 0 ? this.#membersOf(expected, from) : [];
    if (needs.length > 0) this.#tie([...has, ...needs]);
    for (const each of partsOf(expected).every(({ is }) => is === "instance") ? has : []) this.placed.add(each);

    const deeper = (a: Value, b: Value) => this.#meet(a, b, from, depth + 1);
    for (const ours of partsOf(value)) {
      for (const theirs of partsOf(expected)) {
        if (ours.is === "tuple") {
          for (const item of ours.items) deeper(item, unwrapper.apply(theirs, "element", from));
        } else if (ours.is === "defined" && ours.definitions[0]!.isCallable) {
          const signature = inference.signatureOf(theirs);
          if (signature) deeper(inference.returnedBy(ours.definitions[0]!), inference.resultOf(signature, undefined));
        } else if (ours.is === "instance" && theirs.is === "instance") {
          for (const [parameter, bound] of ours.bound)
            if (theirs.bound.has(parameter)) deeper(bound, theirs.bound.get(parameter)!);
          if (theirs.type.name === "Promise") deeper(ours, unwrapper.apply(theirs, "await", from));
          for (const { name } of ours.type.kind === "object" && ours.type !== theirs.type
            ? ours.type.body!.definitions
            : []) {
            const [a, b] = [ours, theirs].map((each) => members.find(each, name, "value", from));
            if (a && b) deeper(variables.read(a), variables.read(b));
          }
        }
      }
    }
  }
}
