import { Flag, SYMBOL_KINDS, type SymbolKind, bitsOf } from "../vocabulary.ts";
import type { Expression } from "./expression.ts";
import type { Scope } from "./scope.ts";
import type { SourceFile } from "./source-file.ts";

/** The words of a SymbolRow in native/slab.h. */
// prettier-ignore
export const SymbolColumn = {
  kind: 0, flags: 1, name: 2, scope: 3, body: 4, start: 5, end: 6, nameStart: 7, visibleFrom: 8, branchEnd: 9,
  type: 10, value: 11, returns: 12, owner: 13, context: 14, supertypes: 15, doc: 16, signature: 17, form: 18,
} as const;
export const SYMBOL_WORDS = 19;

const LAST_CALLABLE = SYMBOL_KINDS.indexOf("macro");
const LAST_WITH_MEMBERS = SYMBOL_KINDS.indexOf("variant");
const ALIAS_KINDS = bitsOf(["import", "alias"], SYMBOL_KINDS);
const VARIABLE_KINDS = bitsOf(["variable", "constant", "field", "parameter", "assignment"], SYMBOL_KINDS);

/** Whatever gives a name a meaning: a function, a type, a variable, an import. Offsets count UTF-8 bytes. */
export class Definition {
  // What the resolver asks most is kept in fields: most of its run is over before getters are inlined.
  declare readonly file: SourceFile;
  /** Its row in the slab; zero if it is made up. */
  declare readonly id: number;
  declare readonly kind: SymbolKind;
  declare readonly flags: number;
  /** Empty for a lambda, an object literal or a function type. */
  declare readonly name: string;
  /** A function, method, constructor, property or macro. */
  declare readonly isCallable: boolean;
  /** A class, interface, struct, enum, trait, extension, object or variant. */
  declare readonly hasMembers: boolean;
  /** A variable, constant, field, parameter or assignment: something that holds a value. */
  declare readonly isVariable: boolean;
  /** An import or alias: another name for something defined elsewhere. */
  declare readonly isAlias: boolean;
  declare readonly hasOwner: boolean;
  declare private readonly words: Int32Array;
  declare private readonly row: number;

  constructor(file: SourceFile, words: Int32Array, row: number, name: string, id = 0) {
    const kind = words[row + SymbolColumn.kind]!;
    this.id = id;
    this.file = file;
    this.words = words;
    this.row = row;
    this.kind = SYMBOL_KINDS[kind]!;
    this.flags = words[row + SymbolColumn.flags]!;
    this.name = name;
    this.isCallable = kind <= LAST_CALLABLE;
    this.hasMembers = kind > LAST_CALLABLE && kind <= LAST_WITH_MEMBERS;
    this.isVariable = ((VARIABLE_KINDS >> kind) & 1) !== 0;
    this.isAlias = ((ALIAS_KINDS >> kind) & 1) !== 0;
    this.hasOwner = words[row + SymbolColumn.owner] !== 0;
  }

  private word(column: number): number {
    return this.words[this.row + column]!;
  }

  private link(column: number): Expression | undefined {
    const id = this.words[this.row + column]!;
    return id === 0 ? undefined : this.file.expression(id);
  }

  is(flag: number): boolean {
    return (this.flags & flag) !== 0;
  }

  /** The scope that it is declared in. */
  get scope(): Scope {
    return this.file.scope(this.word(SymbolColumn.scope));
  }

  /** The scope of its members or parameters. */
  get body(): Scope | undefined {
    const id = this.word(SymbolColumn.body);
    return id === 0 ? undefined : this.file.scope(id);
  }

  /** The nearest definition that it is written in. */
  get parent(): Definition | undefined {
    return this.scope.enclosing;
  }

  /** The range counts decorators and wrappers such as `export`, but not the doc comment. */
  get start(): number {
    return this.word(SymbolColumn.start);
  }

  get end(): number {
    return this.word(SymbolColumn.end);
  }

  get nameStart(): number {
    return this.word(SymbolColumn.nameStart);
  }

  /** The line of its name. */
  get line(): number {
    return this.file.slab.lineAt(this.nameStart);
  }

  get startLine(): number {
    return this.file.slab.lineAt(this.start);
  }

  get endLine(): number {
    return this.file.slab.lineAt(Math.max(this.nameStart, this.end - 1));
  }

  /** Where a variable has its value: after its initialiser. */
  get visibleFrom(): number {
    return this.word(SymbolColumn.visibleFrom);
  }

  /** Up to here, control cannot have got past without running this definition. */
  get branchEnd(): number {
    return this.word(SymbolColumn.branchEnd);
  }

  /** The declared type; for a type alias, what it stands for; for a type parameter, its bound. */
  get type(): Expression | undefined {
    return this.link(SymbolColumn.type);
  }

  /** What it is set to; for a function, what its body returns. */
  get value(): Expression | undefined {
    return this.link(SymbolColumn.value);
  }

  /** The declared result type. */
  get returns(): Expression | undefined {
    return this.link(SymbolColumn.returns);
  }

  /** What it is a member of, if it is written outside that: `A` in `void A::f() {…}`, `self` in `self.x = 1`. */
  get owner(): Expression | undefined {
    return this.link(SymbolColumn.owner);
  }

  /** The call that has this function or object as an argument. */
  get context(): Expression | undefined {
    return this.link(SymbolColumn.context);
  }

  /** Expressions of kind `supertype`, named by their form, such as `extends`. */
  get supertypes(): readonly Expression[] {
    return this.file.expressionList(this.word(SymbolColumn.supertypes));
  }

  /** As written, comment marks included. */
  get rawDoc(): string {
    return this.file.slab.string(this.word(SymbolColumn.doc));
  }

  get hasDoc(): boolean {
    return this.word(SymbolColumn.doc) !== 0;
  }

  /** As written, up to the body. Empty for the variables of a function. */
  get rawSignature(): string {
    return this.file.slab.string(this.word(SymbolColumn.signature));
  }

  /** A label that the language's queries leave for its rules. */
  get form(): string {
    return this.file.string(this.word(SymbolColumn.form));
  }

  /** Without the receiver, where a language writes one. */
  get parameters(): readonly Definition[] {
    return this.body?.definitions.filter((each) => each.kind === "parameter" && !each.is(Flag.receiver)) ?? [];
  }
}
