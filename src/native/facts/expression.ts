import type { ExpressionKind } from "../vocabulary.ts";
import type { Definition } from "./definition.ts";
import type { Scope } from "./scope.ts";
import type { SourceFile } from "./source-file.ts";

/** An expression, or its row in the file's slab until someone asks for it. */
export type Link = Expression | number;

/** A reference, or a step in working out a value or a type. docs/facts.md says what each kind holds. */
export class Expression {
  /** Its row in the slab; zero if it is made up. */
  declare readonly id: number;
  declare readonly kind: ExpressionKind;
  declare readonly flags: number;
  declare readonly name: string;
  declare readonly scope: Scope;
  declare readonly file: SourceFile;
  /** For a name, member or call, where the name is written. */
  declare readonly start: number;
  declare private readonly link: Link;
  declare private list: readonly Expression[] | number;

  // prettier-ignore
  constructor(
    kind: ExpressionKind, flags: number, name: string, scope: Scope, start: number,
    operand: Link = 0, args: readonly Expression[] | number = 0, id = 0,
  ) {
    this.id = id;
    this.kind = kind;
    this.flags = flags;
    this.name = name;
    this.scope = scope;
    this.file = scope.file;
    this.start = start;
    this.link = operand;
    this.list = args;
  }

  get line(): number {
    return this.file.slab.lineAt(this.start);
  }

  /** The object of a member, the callee of a call, the type of a cast. Of kind `unknown` if there is none. */
  get operand(): Expression {
    const { kind, link } = this;
    if (typeof link !== "number") return link;
    // These link to a string or a definition, whose id would read some other row as an expression.
    return this.file.expression(kind === "literal" || kind === "definition" || kind === "import" ? 0 : link);
  }

  get arguments(): readonly Expression[] {
    if (typeof this.list !== "number") return this.list;
    return (this.list = this.file.expressionList(this.list));
  }

  /** For kind `definition`: the function, class or object that is written here. */
  get definition(): Definition {
    return this.file.definition(this.link as number);
  }

  /** The text of a `literal`, or the form of an `import`. */
  get detail(): string {
    return this.file.string(this.link as number);
  }

  /** `a.b.c` for a chain of names, else undefined. */
  get path(): string[] | undefined {
    if (this.kind === "name") return [this.name];
    const qualifier = this.kind === "member" ? this.operand.path : undefined;
    return qualifier && [...qualifier, this.name];
  }

  is(flag: number): boolean {
    return (this.flags & flag) !== 0;
  }
}
