// The types that PHPDoc writes, with the generics, shapes and callables of PHPStan and Psalm.
import { type Definition, type Expression, type ExpressionKind, Flag, type Scope } from "../../native/facts/index.ts";
import { SyntheticDefinition, SyntheticType } from "../../native/facts/synthetic.ts";

export const ARRAY = "__array";

const TOKEN = /[$\\\p{ID_Continue}][\\\p{ID_Continue}-]*|"[^"]*"|'[^']*'|::|\.\.\.|\S/gu;
const MAX_NESTING = 30;
const LIST = /^(?:non-empty-)?(?:array|list|iterable)$/;
const SCALAR =
  /^(?:null|void|never|true|false|bool(?:ean)?|int(?:eger)?|float|double|string|numeric|scalar|resource)$|^['"\d]|-(?:int|string|key)$/i;
const ANYTHING = /^(?:mixed|object|callable)$|-|^[^\\\p{L}_]/u;

class DocTypeParser {
  readonly #tokens: string[];
  readonly #scope: Scope;
  readonly #position: number;
  #next = 0;

  constructor(text: string, scope: Scope, position: number) {
    this.#tokens = text.match(TOKEN) ?? [];
    this.#scope = scope;
    this.#position = position;
  }

  #make(kind: ExpressionKind, name = "", operand?: Expression | Definition, args?: Expression[], flags = 0) {
    return new SyntheticType(kind, name, this.#scope, this.#position, operand, args, Flag.type | flags);
  }

  #accept(token: string): boolean {
    if (this.#tokens[this.#next] !== token) return false;
    this.#next++;
    return true;
  }

  /** The types up to `closer`, without their keys and without what follows each, such as a parameter's name. */
  #list(closer: string, depth: number): Expression[] {
    const items: Expression[] = [];
    while (this.#next < this.#tokens.length && !this.#accept(closer)) {
      const colon = this.#next + (this.#tokens[this.#next + 1] === "?" ? 2 : 1);
      if (this.#tokens[colon] === ":") this.#next = colon + 1;
      items.push(this.type(depth + 1));
      while ((this.#tokens[this.#next] ?? closer) !== closer && !this.#accept(",")) this.#next++;
    }
    return items;
  }

  type(depth: number): Expression {
    if (depth > MAX_NESTING) this.#next = this.#tokens.length;
    const joined = (separator: string, kind: ExpressionKind, readPart: () => Expression) => {
      const parts = [readPart()];
      while (this.#accept(separator)) parts.push(readPart());
      return parts.length > 1 ? this.#make(kind, "", undefined, parts) : parts[0]!;
    };
    const type = joined("|", "union", () => joined("&", "intersection", () => this.#postfixed(depth)));
    // A conditional type.
    return this.#tokens[this.#next] === "is" ? this.#make("unknown") : type;
  }

  #postfixed(depth: number): Expression {
    this.#accept("?");
    let type = this.#primary(depth);
    while (this.#accept("[")) {
      const isOffset = this.#list("]", depth).length > 0;
      type = isOffset ? this.#make("unknown") : this.#make("literal", ARRAY, undefined, [type]);
    }
    return type;
  }

  #primary(depth: number): Expression {
    const word = this.#tokens[this.#next++] ?? "";
    if (word === "(") return this.#list(")", depth)[0] ?? this.#make("unknown");
    if (this.#accept("(")) {
      const parameters = this.#list(")", depth);
      return this.#function(parameters, this.#accept(":") ? this.#postfixed(depth + 1) : undefined);
    }
    if (this.#accept("{")) return this.#make("tuple", ARRAY, undefined, this.#list("}", depth));
    if (this.#accept("::")) return this.#make("unknown");
    const args = this.#accept("<") ? this.#list(">", depth) : [];
    // The name of a class gives an instance when it is called.
    if (word === "class-string" && args[0]) return this.#function([], args[0]);
    if (LIST.test(word)) return this.#make("literal", ARRAY, undefined, args.slice(-1));
    const type = this.#named(word);
    return args.length > 0 && type.kind === "name" ? this.#make("generic", "", type, args) : type;
  }

  #named(word: string): Expression {
    if (word === "$this" || word === "static" || word === "self")
      return this.#make("self", word === "self" ? "exact" : "");
    if (SCALAR.test(word)) return this.#make("literal");
    if (word === "" || ANYTHING.test(word)) return this.#make("unknown");
    return this.#make("name", word.replace(/^\\/, ""), undefined, [], word.startsWith("\\") ? Flag.exported : 0);
  }

  #function(parameters: readonly Expression[], result: Expression | undefined): Expression {
    const signature = new SyntheticDefinition("function", "", this.#scope, this.#position, Flag.declaration);
    for (const type of parameters) signature.add("parameter", "", this.#position, Flag.local).readType = () => type;
    signature.readReturns = () => result;
    return this.#make("definition", "", signature);
  }
}

/** Never fails: what it cannot read is of kind `unknown`. Names are looked up from `scope`. */
export const parseDocType = (text: string, scope: Scope, position: number): Expression =>
  new DocTypeParser(text, scope, position).type(0);
