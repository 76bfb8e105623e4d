import { Section, type Slab } from "../slab.ts";
import {
  EXPRESSION_KINDS,
  type ExpressionKind,
  Flag,
  KIND_MASK,
  SYMBOL_KINDS,
  type SymbolKind,
  bitsOf,
} from "../vocabulary.ts";
import { Definition, SYMBOL_WORDS, SymbolColumn } from "./definition.ts";
import { Expression } from "./expression.ts";
import { NO_DEFINITIONS, SCOPE_WORDS, Scope, ScopeColumn, groupByName } from "./scope.ts";

const EXPRESSION_WORDS = 6;
const Column = { kindAndFlags: 0, start: 1, scope: 2, name: 3, operand: 4, arguments: 5 } as const;
const ANNOTATION_WORDS = 3;
const NO_EXPRESSIONS: readonly Expression[] = [];

/** A comment that declares something, such as a JSDoc `@typedef`. */
export interface Annotation {
  text: string;
  start: number;
  scope: Scope;
}

/** One file's facts. Each row of the slab becomes an object when it is first asked for, and is kept. */
export class SourceFile {
  /** Relative to the workspace's root. */
  readonly path: string;
  readonly slab: Slab;
  /** That of its code: for a component or page, that of its scripts. */
  readonly language: string;
  /** The language of the component or page that its code is in. Empty if it is all code. */
  readonly host: string;
  /** True for a prelude, which stands in for a standard library. */
  readonly isOutside: boolean;
  readonly #strings: (string | undefined)[];
  readonly #scopes: (Scope | undefined)[];
  readonly #definitions: (Definition | undefined)[];
  readonly #expressions: (Expression | undefined)[];
  readonly #firstScope: number;
  readonly #firstSymbol: number;
  readonly #firstExpression: number;
  readonly #firstList: number;
  #declarations: Map<string, Definition[]> | undefined;

  constructor(path: string, slab: Slab, isOutside = false) {
    this.path = path;
    this.slab = slab;
    this.language = slab.guest || slab.language;
    this.host = slab.guest && slab.language;
    this.isOutside = isOutside;
    this.#firstScope = slab.startOf(Section.scopes);
    this.#firstSymbol = slab.startOf(Section.symbols);
    this.#firstExpression = slab.startOf(Section.expressions);
    this.#firstList = slab.startOf(Section.lists);
    const slots = <Item>(section: number, width: number) =>
      new Array<Item | undefined>((slab.startOf(section + 1) - slab.startOf(section)) / width);
    this.#strings = slots(Section.stringEnds, 1);
    this.#scopes = slots(Section.scopes, SCOPE_WORDS);
    this.#definitions = slots(Section.symbols, SYMBOL_WORDS);
    this.#expressions = slots(Section.expressions, EXPRESSION_WORDS);
  }

  /** The folder that holds it, without a final slash; empty for the root. */
  get folder(): string {
    return this.path.slice(0, Math.max(0, this.path.lastIndexOf("/")));
  }

  get top(): Scope {
    return this.scope(0);
  }

  /** Every definition, local ones too, in no useful order. */
  get definitions(): Definition[] {
    return this.#definitionsWithout(0);
  }

  definitionsOfKind(kinds: readonly SymbolKind[]): Definition[] {
    return this.#definitionsWithout(0, bitsOf(kinds, SYMBOL_KINDS));
  }

  get annotations(): Annotation[] {
    const rows = this.slab.section(Section.annotations);
    return Array.from({ length: rows.length / ANNOTATION_WORDS }, (_, index) => {
      const row = index * ANNOTATION_WORDS;
      return { text: this.slab.string(rows[row]!), start: rows[row + 1]!, scope: this.scope(rows[row + 2]!) };
    });
  }

  /** The definitions of a name, in any scope, that are not local to a function or block. */
  declarations(name: string): readonly Definition[] {
    this.#declarations ??= groupByName(this.#definitionsWithout(Flag.local));
    return this.#declarations.get(name) ?? NO_DEFINITIONS;
  }

  /** Every expression of the given kinds, or only those with the given name, in no useful order. */
  expressions(kinds: readonly ExpressionKind[], name?: string): Expression[] {
    if (name === undefined) return this.#expressionsWhere(kinds, Column.name, 0, Infinity);
    return this.slab.idsOf(name).flatMap((id) => this.#expressionsWhere(kinds, Column.name, id, id + 1));
  }

  /** Those that start at or after `start` and before `end`, in no useful order. */
  expressionsWithin(kinds: readonly ExpressionKind[], start: number, end: number): Expression[] {
    return this.#expressionsWhere(kinds, Column.start, start, end);
  }

  #expressionsWhere(kinds: readonly ExpressionKind[], column: number, least: number, limit: number): Expression[] {
    const wanted = bitsOf(kinds, EXPRESSION_KINDS);
    const rows = this.slab.section(Section.expressions);
    const found: Expression[] = [];
    for (let row = EXPRESSION_WORDS; row < rows.length; row += EXPRESSION_WORDS) {
      const value = rows[row + column]!;
      if (value >= least && value < limit && wanted & (1 << (rows[row + Column.kindAndFlags]! & KIND_MASK)))
        found.push(this.expression(row / EXPRESSION_WORDS));
    }
    return found;
  }

  string(id: number): string {
    return (this.#strings[id] ??= this.slab.string(id));
  }

  scope(id: number): Scope {
    return (this.#scopes[id] ??= this.#readScope(id));
  }

  definition(id: number): Definition {
    return (this.#definitions[id] ??= this.#readDefinition(id));
  }

  expression(id: number): Expression {
    return (this.#expressions[id] ??= this.#readExpression(id));
  }

  /** Expressions asked for from now on are new objects, with the same ids. */
  releaseExpressions(): void {
    this.#expressions.fill(undefined);
  }

  definitionList(id: number): readonly Definition[] {
    if (id === 0) return NO_DEFINITIONS;
    const { words } = this.slab;
    const head = this.#firstList + id;
    const items = new Array<Definition>(words[head]!);
    for (let index = 0; index < items.length; index++) items[index] = this.definition(words[head + 1 + index]!);
    return items;
  }

  expressionList(id: number): readonly Expression[] {
    if (id === 0) return NO_EXPRESSIONS;
    const { words } = this.slab;
    const head = this.#firstList + id;
    const items = new Array<Expression>(words[head]!);
    for (let index = 0; index < items.length; index++) items[index] = this.expression(words[head + 1 + index]!);
    return items;
  }

  /** The length of an array that has a place for every definition or expression, by id. */
  get definitionSlots(): number {
    return this.#definitions.length;
  }

  get expressionSlots(): number {
    return this.#expressions.length;
  }

  #definitionsWithout(flags: number, kindBits = ~0): Definition[] {
    const rows = this.slab.section(Section.symbols);
    const found: Definition[] = [];
    for (let id = 1, row = SYMBOL_WORDS; row < rows.length; id++, row += SYMBOL_WORDS) {
      // An assignment to a variable that the file does not declare has no scope.
      if (rows[row + SymbolColumn.scope]! < 0 || rows[row + SymbolColumn.flags]! & flags) continue;
      if (kindBits & (1 << rows[row + SymbolColumn.kind]!)) found.push(this.definition(id));
    }
    return found;
  }

  #readScope(id: number): Scope {
    const { words } = this.slab;
    const rowOf = (scope: number) => this.#firstScope + scope * SCOPE_WORDS;
    // Outermost first, without recursion: scopes may nest thousands deep.
    const unread = [id];
    for (let at = id; at !== 0 && !this.#scopes[(at = words[rowOf(at) + ScopeColumn.parent]!)];) unread.push(at);
    for (let at; (at = unread.pop()) !== undefined;) {
      const row = rowOf(at);
      const parent = at === 0 ? undefined : this.#scopes[words[row + ScopeColumn.parent]!];
      const owner = words[row + ScopeColumn.owner]!;
      this.#scopes[at] = new Scope(this, at, row, parent, owner === 0 ? undefined : this.definition(owner));
    }
    return this.#scopes[id]!;
  }

  #readDefinition(id: number): Definition {
    const { words } = this.slab;
    const row = this.#firstSymbol + id * SYMBOL_WORDS;
    return new Definition(this, words, row, this.string(words[row + SymbolColumn.name]!), id);
  }

  #readExpression(id: number): Expression {
    const { words } = this.slab;
    const row = this.#firstExpression + id * EXPRESSION_WORDS;
    const kindAndFlags = words[row + Column.kindAndFlags]!;
    return new Expression(
      EXPRESSION_KINDS[kindAndFlags & KIND_MASK]!,
      kindAndFlags & ~KIND_MASK,
      this.string(words[row + Column.name]!),
      this.scope(words[row + Column.scope]!),
      words[row + Column.start]!,
      words[row + Column.operand],
      words[row + Column.arguments],
      id,
    );
  }
}
