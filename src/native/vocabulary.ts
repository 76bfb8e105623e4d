// The words of native/facts/vocabulary.h, in its order. docs/facts.md explains them.

// prettier-ignore
export const SYMBOL_KINDS = [
  "function", "method", "constructor", "property", "macro",
  "class", "interface", "struct", "enum", "trait", "extension", "object", "variant",
  "module", "namespace", "type",
  "variable", "constant", "field", "parameter", "typeParameter", "assignment", "import", "alias", "wildcard", "package",
] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

// prettier-ignore
export const EXPRESSION_KINDS = [
  "unknown", "name", "member", "call", "new", "import", "self", "super", "unwrap", "literal", "tuple", "cast", "generic",
  "union", "intersection", "typeOf", "spread", "definition", "narrowed", "annotated", "supertype", "same",
] as const;
export type ExpressionKind = (typeof EXPRESSION_KINDS)[number];

/** The bits below the first flag hold an expression's kind. */
export const KIND_MASK = (1 << 5) - 1;

export const Flag = {
  exported: 1 << 5,
  hidden: 1 << 6,
  static: 1 << 7,
  public: 1 << 8,
  protected: 1 << 9,
  private: 1 << 10,
  internal: 1 << 11,
  abstract: 1 << 12,
  declaration: 1 << 13,
  hoisted: 1 << 14,
  optional: 1 << 15,
  variadic: 1 << 16,
  receiver: 1 << 17,
  async: 1 << 18,
  decorated: 1 << 19,
  override: 1 << 20,
  closure: 1 << 21,
  local: 1 << 22,
  type: 1 << 23,
  called: 1 << 24,
  written: 1 << 25,
  imported: 1 << 26,
  constant: 1 << 27,
  caseless: 1 << 28,
} as const;

// prettier-ignore
export const FILE_STATUSES = [
  "parsed", "unreadable", "tooLarge", "binary", "minified", "tooDeep", "tooSlow", "badQuery", "cancelled", "failed",
] as const;
export type FileStatus = (typeof FILE_STATUSES)[number];

/** A set of kinds as one bit for each place in `all`. */
export const bitsOf = <Kind>(kinds: readonly Kind[], all: readonly Kind[]) =>
  kinds.reduce((bits, kind) => bits | (1 << all.indexOf(kind)), 0);
