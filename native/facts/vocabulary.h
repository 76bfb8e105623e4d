// The words that every facts.scm maps its grammar to. docs/facts.md explains them; a test keeps
// src/native/vocabulary.ts in step.
#pragma once

#include <cstdint>
#include <string_view>

namespace canopy {

// Callables, then kinds with members, then other kinds with a scope of their own, then plain bindings.
enum class SymbolKind : uint8_t {
  function,
  method,
  constructor,
  property,
  macro,
  class_,
  interface,
  struct_,
  enum_,
  trait,
  extension,
  object,
  variant,
  module,
  namespace_,
  type,
  variable,
  constant,
  field,
  parameter,
  typeParameter,
  assignment,
  import,
  alias,
  wildcard,
  package,
};

inline constexpr std::string_view kSymbolKindNames[] = {
    "function", "method",    "constructor",   "property",   "macro",  "class",     "interface", "struct",   "enum",
    "trait",    "extension", "object",        "variant",    "module", "namespace", "type",      "variable", "constant",
    "field",    "parameter", "typeParameter", "assignment", "import", "alias",     "wildcard",  "package",
};

constexpr bool isCallable(SymbolKind kind) { return kind <= SymbolKind::macro; }
constexpr bool hasMembers(SymbolKind kind) { return kind >= SymbolKind::class_ && kind <= SymbolKind::variant; }
constexpr bool opensScope(SymbolKind kind) { return kind <= SymbolKind::type; }

enum class ExpressionKind : uint8_t {
  unknown,
  name,
  member,
  call,
  new_,
  import,
  self,
  super,
  unwrap,
  literal,
  tuple,
  cast,
  generic,
  union_,
  intersection,
  typeOf,
  spread,
  definition,
  narrowed,
  annotated,
  supertype,
  same,
};

inline constexpr std::string_view kExpressionKindNames[] = {
    "unknown", "name",       "member",   "call",      "new",       "import", "self",         "super",
    "unwrap",  "literal",    "tuple",    "cast",      "generic",   "union",  "intersection", "typeOf",
    "spread",  "definition", "narrowed", "annotated", "supertype", "same",
};

// These are recorded wherever they stand; the other kinds only where something links to them.
constexpr bool isReference(ExpressionKind kind) {
  return kind >= ExpressionKind::name && kind <= ExpressionKind::import;
}

constexpr int kKindBits = 5;
constexpr int32_t kKindMask = (1 << kKindBits) - 1;

inline constexpr std::string_view kFlagNames[] = {
    "exported",    "hidden",  "static",   "public",   "protected", "private",  "internal",  "abstract",
    "declaration", "hoisted", "optional", "variadic", "receiver",  "async",    "decorated", "override",
    "closure",     "local",   "type",     "called",   "written",   "imported", "constant",  "caseless",
};

// Zero for a name that is not a flag.
constexpr int32_t flagNamed(std::string_view name) {
  int32_t flag = 1 << kKindBits;
  for (const std::string_view known : kFlagNames) {
    if (known == name) return flag;
    flag <<= 1;
  }
  return 0;
}

constexpr int32_t kDecorated = flagNamed("decorated");
constexpr int32_t kLocal = flagNamed("local");
constexpr int32_t kType = flagNamed("type");
constexpr int32_t kCalled = flagNamed("called");
constexpr int32_t kWritten = flagNamed("written");
constexpr int32_t kImported = flagNamed("imported");
constexpr int32_t kVisibility =
    flagNamed("public") | flagNamed("protected") | flagNamed("private") | flagNamed("internal");

}  // namespace canopy
