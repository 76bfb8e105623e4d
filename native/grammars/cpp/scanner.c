// Upstream's scanner reads raw strings; ours reads macros and directives.
#include "tree_sitter/parser.h"

static void* upstream_create(void);
static void upstream_destroy(void* payload);
static unsigned upstream_serialize(void* payload, char* buffer);
static void upstream_deserialize(void* payload, const char* buffer, unsigned length);
static bool upstream_scan(void* payload, TSLexer* lexer, const bool* valid_symbols);

#define tree_sitter_cpp_external_scanner_create upstream_create
#define tree_sitter_cpp_external_scanner_destroy upstream_destroy
#define tree_sitter_cpp_external_scanner_serialize upstream_serialize
#define tree_sitter_cpp_external_scanner_deserialize upstream_deserialize
#define tree_sitter_cpp_external_scanner_scan upstream_scan
#include "upstream_scanner.c"
#undef tree_sitter_cpp_external_scanner_create
#undef tree_sitter_cpp_external_scanner_destroy
#undef tree_sitter_cpp_external_scanner_serialize
#undef tree_sitter_cpp_external_scanner_deserialize
#undef tree_sitter_cpp_external_scanner_scan

#define IS_CPP true
#include "cfamily_scanner.h"

enum { UPSTREAM_TOKENS = RAW_STRING_CONTENT + 1 };

typedef struct {
  Scanner raw_string;
  Conditionals conditionals;
} State;

void* tree_sitter_cpp_external_scanner_create(void) { return ts_calloc(1, sizeof(State)); }

void tree_sitter_cpp_external_scanner_destroy(void* payload) { ts_free(payload); }

unsigned tree_sitter_cpp_external_scanner_serialize(void* payload, char* buffer) {
  State* state = payload;
  const unsigned ours = save_conditionals(&state->conditionals, buffer);
  return ours + upstream_serialize(&state->raw_string, buffer + ours);
}

void tree_sitter_cpp_external_scanner_deserialize(void* payload, const char* buffer, unsigned length) {
  State* state = payload;
  // Upstream saves wide characters, so the length is odd exactly when our part is there.
  const unsigned ours = length % 2 ? CONDITIONALS_SIZE : 0;
  restore_conditionals(&state->conditionals, buffer, ours);
  upstream_deserialize(&state->raw_string, ours ? buffer + ours : buffer, length - ours);
}

bool tree_sitter_cpp_external_scanner_scan(void* payload, TSLexer* lexer, const bool* valid_symbols) {
  State* state = payload;
  if (valid_symbols[RAW_STRING_DELIMITER] != valid_symbols[RAW_STRING_CONTENT]) {
    return upstream_scan(&state->raw_string, lexer, valid_symbols);
  }
  const Token token = scan_cfamily(lexer, &state->conditionals, valid_symbols + UPSTREAM_TOKENS);
  lexer->result_symbol = UPSTREAM_TOKENS + token;
  return token != NO_TOKEN;
}
