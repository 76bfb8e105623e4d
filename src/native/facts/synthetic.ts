// Facts that a language's rules make up from text that the grammar does not parse, such as types in JSDoc.
import { type ExpressionKind, Flag, SYMBOL_KINDS, type SymbolKind } from "../vocabulary.ts";
import { Definition, SYMBOL_WORDS, SymbolColumn } from "./definition.ts";
import { Expression } from "./expression.ts";
import { Scope } from "./scope.ts";

// Rows come in blocks, since a typed array for each would cost more than the rest of a definition.
const ROWS_PER_BLOCK = 128;
let rows = new Int32Array(0);
let nextRow = 0;

class SyntheticScope extends Scope {
  readonly members: Definition[] = [];
  declare readonly owner: Definition;

  constructor(owner: Definition) {
    super(owner.file, -1, 0, owner.scope, owner);
  }

  override get start(): number {
    return this.owner.start;
  }

  override get end(): number {
    return this.owner.end;
  }

  override get definitions(): readonly Definition[] {
    return this.members;
  }
}

/** Its type and result are parsed only if someone asks for them. */
export class SyntheticDefinition extends Definition {
  readType: (() => Expression | undefined) | undefined;
  readReturns: (() => Expression | undefined) | undefined;
  readonly #scope: Scope;
  #body: SyntheticScope | undefined;
  #type: Expression | undefined;
  #returns: Expression | undefined;

  constructor(kind: SymbolKind, name: string, scope: Scope, position: number, flags = 0) {
    if (nextRow === rows.length) [rows, nextRow] = [new Int32Array(ROWS_PER_BLOCK * SYMBOL_WORDS), 0];
    const row = (nextRow += SYMBOL_WORDS) - SYMBOL_WORDS;
    rows[row + SymbolColumn.kind] = SYMBOL_KINDS.indexOf(kind);
    rows[row + SymbolColumn.flags] = flags;
    rows.fill(position, row + SymbolColumn.start, row + SymbolColumn.visibleFrom + 1);
    super(scope.file, rows, row, name);
    this.#scope = scope;
  }

  override get scope(): Scope {
    return this.#scope;
  }

  override get body(): SyntheticScope {
    return (this.#body ??= new SyntheticScope(this));
  }

  override get type(): Expression | undefined {
    return (this.#type ??= this.readType?.());
  }

  override get returns(): Expression | undefined {
    return (this.#returns ??= this.readReturns?.());
  }

  /** Adds a member, a parameter or a type parameter. */
  add(kind: SymbolKind, name: string, position: number, flags = 0): SyntheticDefinition {
    const member = new SyntheticDefinition(kind, name, this.body, position, flags);
    this.body.members.push(member);
    return member;
  }
}

/** An expression in the place of a type. */
export class SyntheticType extends Expression {
  readonly #payload: Definition | string | undefined;

  /** `operand` is a definition for that kind, and a string for the kinds that have a `detail`. */
  // prettier-ignore
  constructor(
    kind: ExpressionKind, name: string, scope: Scope, start: number,
    operand?: Expression | Definition | string, args: readonly Expression[] | 0 = 0, flags: number = Flag.type,
  ) {
    super(kind, flags, name, scope, start, operand instanceof Expression ? operand : 0, args);
    this.#payload = operand instanceof Expression ? undefined : operand;
  }

  override get definition(): Definition {
    return this.#payload as Definition;
  }

  override get detail(): string {
    return typeof this.#payload === "string" ? this.#payload : "";
  }
}
