// TypeScript and TSX: the line break that ends a member of an interface, object type or class.
// Included after upstream's scanner, whose entry point is renamed to upstream_scan.

enum { MEMBER_BREAK = ERROR_RECOVERY + 1 };

// Upstream takes `<`, `*` and `in` at the start of a line for operators. Where no operator can follow, they start
// the next member: a generic call signature, a generator, or a property such as `in` or `in_use`.
static bool scan_with_member_breaks(void* payload, TSLexer* lexer, const bool* valid_symbols) {
  if (!valid_symbols[MEMBER_BREAK] || valid_symbols[LOGICAL_OR]) return upstream_scan(payload, lexer, valid_symbols);

  lexer->mark_end(lexer);
  while (lexer->lookahead != '\n' && iswspace(lexer->lookahead)) skip(lexer);
  if (lexer->lookahead != '\n') return upstream_scan(payload, lexer, valid_symbols);

  bool scanned_comment = false;
  if (!scan_whitespace_and_comments(lexer, &scanned_comment)) return false;
  lexer->result_symbol = MEMBER_BREAK;
  switch (lexer->lookahead) {
    case ',':
    case ';':
    case '.':
    case ':':
    case '=':
    case '?':
    case '|':
    case '&':
    case '{':
      return false;
    default:
      return true;
  }
}
