// The types written between braces in JSDoc: TypeScript's syntax, and Closure's `function(A): B`, `?T` and `T=`.
import { type Definition, type Expression, type ExpressionKind, Flag, type Scope } from "../../native/facts/index.ts";
import { SyntheticDefinition, SyntheticType } from "../../native/facts/synthetic.ts";

const TOKEN = /[\p{ID_Continue}$]+|"[^"]*"|'[^']*'|`[^`]*`|=>|\.\.\.|\.<|\S/gu;
const SIMPLE_TYPE = /^(?:([A-Z]\w*|string|number|boolean|void)|import\("([^"]*)"\)(?:\.(\w+))?)$/;
const MAX_NESTING = 30;

const PRIMITIVES = new Map([
  ["string", "String"],
  ["number", "Number"],
  ["boolean", "Boolean"],
  ["true", "Boolean"],
  ["false", "Boolean"],
  ...["null", "undefined", "void", "never"].map((name) => [name, ""] as const),
]);
const UNKNOWNS = new Set(["any", "unknown", "object", "Function", "function", "*", "?"]);
const CLOSERS = new Map([...["()", "[]", "{}", "<>"].map((pair) => [pair[0]!, pair[1]!] as const)]);

class DocTypeParser {
  readonly #tokens: string[];
  readonly #position: number;
  #scope: Scope;
  #next = 0;
  #nesting = 0;

  constructor(text: string, scope: Scope, position: number) {
    this.#tokens = text.replace(/\n\s*\*/g, " ").match(TOKEN) ?? [];
    this.#scope = scope;
    this.#position = position;
  }

  #make(
    kind: ExpressionKind,
    name = "",
    operand?: Expression | Definition | string,
    args?: Expression[],
    flags?: number,
  ) {
    return new SyntheticType(kind, name, this.#scope, this.#position, operand, args, flags);
  }

  #peek(ahead = 0): string {
    return this.#tokens[this.#next + ahead] ?? "";
  }

  #accept(token: string): boolean {
    if (this.#peek() !== token) return false;
    this.#next++;
    return true;
  }

  /** Reads items up to `closer`, passing over whatever follows an item and is not understood. */
  #list<Item>(closer: string, readItem: () => Item): Item[] {
    const items: Item[] = [];
    while (this.#peek() !== "" && !this.#accept(closer)) {
      items.push(readItem());
      while (![closer, ""].includes(this.#peek()) && !this.#accept(",") && !this.#accept(";"))
        this.#next = this.#afterGroup();
    }
    return items;
  }

  #afterGroup(): number {
    const opener = this.#peek();
    const closer = CLOSERS.get(opener);
    let at = this.#next + 1;
    for (let depth = closer ? 1 : 0; depth > 0 && at < this.#tokens.length; at++) {
      depth += Number(this.#tokens[at] === opener) - Number(this.#tokens[at] === closer);
    }
    return at;
  }

  type(): Expression {
    if (++this.#nesting > MAX_NESTING) this.#next = this.#tokens.length;
    const type = this.#joined("|", "union", () => this.#joined("&", "intersection", () => this.#postfixed()));
    this.#nesting--;
    return this.#peek() === "extends" ? this.#make("unknown") : type;
  }

  #joined(separator: string, kind: ExpressionKind, readPart: () => Expression): Expression {
    this.#accept(separator);
    const parts = [readPart()];
    while (this.#accept(separator)) parts.push(readPart());
    return parts.length > 1 ? this.#make(kind, "", undefined, parts) : parts[0]!;
  }

  #postfixed(): Expression {
    while (["?", "!", "...", "readonly"].includes(this.#peek()) && this.#peek(1) !== "") this.#next++;
    let type = this.#primary();
    for (;;) {
      if (this.#accept("[")) {
        const [key] = this.#list("]", () => this.type());
        type = key ? this.#make("typeOf", "lookup", type, [key]) : this.#make("literal", "Array", "", [type]);
      } else if (this.#accept("<") || this.#accept(".<")) {
        const args = this.#list(">", () => this.type());
        const isDictionary = type.kind === "name" && type.name === "Object";
        type = this.#make("generic", "", isDictionary ? this.#make("name", "Record") : type, args);
      } else if (this.#accept(".")) {
        type = this.#make("member", this.#tokens[this.#next++], type);
      } else if (!this.#accept("=") && !this.#accept("!") && !this.#accept("?")) {
        return type;
      }
    }
  }

  #primary(): Expression {
    if (this.#peek() === "(" && this.#tokens[this.#afterGroup()] === "=>") return this.#function("=>");
    const token = this.#tokens[this.#next++] ?? "";
    if ((token === "function" || token === "new") && this.#peek() === "(")
      return this.#function(token === "new" ? "=>" : ":");
    if (token === "(") return this.#list(")", () => this.type())[0] ?? this.#make("unknown");
    if (token === "[")
      return this.#make(
        "tuple",
        "Array",
        "",
        this.#list("]", () => this.#labelled()),
      );
    if (token === "{") return this.#object();
    if (token === "import" && this.#accept("(")) return this.#import();
    if (token === "typeof") return this.#typeOf();
    if (token === "this") return this.#make("self");
    if (/^["'`]/.test(token)) return this.#make("literal", "String", token.slice(1, -1));
    if (/^\d/.test(token)) return this.#make("literal", "Number", token);
    if (this.#accept("is")) return this.#make("cast", "predicate", this.type());
    const primitive = PRIMITIVES.get(token);
    if (primitive !== undefined) return this.#make("literal", primitive);
    const isUnknown =
      UNKNOWNS.has(token) || (token === "Object" && !this.#peek().endsWith("<")) || !/^[\p{L}_$]/u.test(token);
    return isUnknown ? this.#make("unknown") : this.#make("name", token);
  }

  #import(): Expression {
    const specifier = this.#peek().slice(1, -1);
    this.#list(")", () => this.#next++);
    // On its own it stands for what the module exports as a whole.
    return this.#make("import", specifier, this.#peek() === "." ? "" : "require");
  }

  #typeOf(): Expression {
    const first = this.#tokens[this.#next++];
    let value = first === "import" && this.#accept("(") ? this.#import() : this.#make("name", first, undefined, [], 0);
    while (this.#accept(".")) value = this.#make("member", this.#tokens[this.#next++], value, [], 0);
    return this.#make("typeOf", "", value);
  }

  /** A type that may have `name:` or `name?:` before it. */
  #labelled(): Expression {
    const colon = this.#peek(1) === "?" ? 2 : 1;
    if (this.#peek(colon) === ":") this.#next += colon + 1;
    return this.type();
  }

  #inside(kind: "function" | "object", read: (definition: SyntheticDefinition) => void): Expression {
    const outer = this.#scope;
    const definition = new SyntheticDefinition(kind, "", outer, this.#position, Flag.declaration | Flag.closure);
    this.#scope = definition.body;
    read(definition);
    this.#scope = outer;
    return this.#make("definition", "", definition);
  }

  #function(beforeResult: string): Expression {
    return this.#inside("function", (definition) => this.#signature(definition, beforeResult));
  }

  #signature(definition: SyntheticDefinition, beforeResult: string): void {
    this.#accept("(");
    this.#list(")", () => {
      const isReceiver = ["this", "new"].includes(this.#peek()) && this.#peek(1) === ":";
      const flags =
        Flag.local | Flag.optional | (this.#accept("...") ? Flag.variadic : 0) | (isReceiver ? Flag.receiver : 0);
      const type = this.#labelled();
      definition.add("parameter", "", this.#position, flags).readType = () => type;
    });
    const result = this.#accept(beforeResult) ? this.type() : undefined;
    definition.readReturns = () => result;
  }

  #object(): Expression {
    return this.#inside("object", (object) =>
      this.#list("}", () => {
        const name = this.#peek() === "[" ? "[]" : this.#peek().replace(/^["']|["']$/g, "");
        this.#next = this.#afterGroup();
        this.#accept("?");
        if (this.#peek() === "(")
          return this.#signature(object.add("method", name, this.#position, Flag.declaration), ":");
        const type = this.#accept(":") ? this.type() : undefined;
        object.add("field", name, this.#position).readType = () => type;
      }),
    );
  }
}

/** Never fails: what it cannot read is of kind `unknown`. Names are looked up from `scope`. */
export function parseDocType(text: string, scope: Scope, position: number): Expression {
  // Most types are one name or an import, which need no tokens.
  const { 1: name, 2: specifier, 3: member } = SIMPLE_TYPE.exec(text) ?? [];
  if (specifier !== undefined) {
    const module = new SyntheticType("import", specifier, scope, position, member ? "" : "require");
    return member ? new SyntheticType("member", member, scope, position, module) : module;
  }
  if (name === undefined || name === "Object" || UNKNOWNS.has(name))
    return new DocTypeParser(text, scope, position).type();
  const primitive = PRIMITIVES.get(name);
  return new SyntheticType(primitive === undefined ? "name" : "literal", primitive ?? name, scope, position);
}
