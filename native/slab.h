// One file's facts as rows of 32-bit words. src/native/slab.ts reads the same layout.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace canopy {

// Row 0 of each kind stands for "none", except that scope 0 is the file.
using StringId = int32_t;
using ExpressionId = int32_t;
using SymbolId = int32_t;
using ScopeId = int32_t;
using ListId = int32_t;

struct ScopeRow {
  ScopeId parent = 0;
  SymbolId owner = 0;
  int32_t start = 0;
  int32_t end = 0;
  ListId symbols = 0;
};

struct SymbolRow {
  int32_t kind = 0;
  int32_t flags = 0;
  StringId name = 0;
  ScopeId scope = 0;
  ScopeId body = 0;
  int32_t start = 0;
  int32_t end = 0;
  int32_t nameStart = 0;
  int32_t visibleFrom = 0;
  int32_t branchEnd = 0;
  ExpressionId type = 0;
  ExpressionId value = 0;
  ExpressionId returns = 0;
  ExpressionId owner = 0;
  ExpressionId context = 0;
  ListId supertypes = 0;
  StringId doc = 0;
  StringId signature = 0;
  StringId form = 0;
};

struct ExpressionRow {
  // The kind is in the low bits, below every flag.
  int32_t kindAndFlags = 0;
  int32_t start = 0;
  ScopeId scope = 0;
  StringId name = 0;
  // An expression; for a definition its symbol, for an import its form, for a literal its text.
  int32_t operand = 0;
  ListId arguments = 0;
};

struct AnnotationRow {
  StringId text;
  int32_t start;
  ScopeId scope;
};

struct CaptureRow {
  int32_t query;
  int32_t match;
  StringId name;
  StringId nodeType;
  int32_t start;
  int32_t end;
  int32_t column;
  int32_t endColumn;
  StringId text;
};

uint32_t hashName(std::string_view name);

class Slab {
 public:
  struct Header {
    int32_t byteLength = 0;
    int32_t status = 0;
    StringId statusDetail = 0;
    StringId language = 0;
    StringId doc = 0;
    int32_t textLength = 0;
    int32_t capturesCut = 0;
    // The language of the code that the file embeds, which its facts are then of.
    StringId guest = 0;
  };

  Header header;
  std::vector<int32_t> lineStarts;
  std::vector<int32_t> errorOffsets;
  std::vector<ScopeRow> scopes = {{}};
  std::vector<SymbolRow> symbols = {{}};
  std::vector<ExpressionRow> expressions = {{}};
  std::vector<AnnotationRow> annotations;
  std::vector<CaptureRow> captures;
  // Hashes of the names that other files may look for here, and of all names that this file uses or defines.
  std::vector<uint32_t> declaredNames;
  std::vector<uint32_t> mentionedNames;

  // Equal names get one id.
  StringId intern(std::string_view name);
  // Text that is rarely repeated, cut at a character boundary.
  StringId addText(std::string_view text, size_t maxBytes = SIZE_MAX);
  std::string_view string(StringId id) const;
  size_t stringCount() const { return stringEnds_.size(); }

  ListId addList(std::span<const int32_t> items);
  std::span<const int32_t> list(ListId id) const { return {lists_.data() + id + 1, static_cast<size_t>(lists_[id])}; }

  std::string serialize() const;

 private:
  struct Slot {
    uint32_t hash;
    StringId id;
  };
  Slot& slotFor(uint32_t hash, std::string_view name);

  std::vector<int32_t> lists_ = {0};
  std::vector<int32_t> stringEnds_ = {0};
  std::string stringBytes_;
  std::vector<Slot> slots_ = std::vector<Slot>(512);
  size_t internedCount_ = 0;
};

}  // namespace canopy
