// What JavaScript, TypeScript and TSX all lack upstream.
import { allow, allowAfter } from "./extend.js";

/** Text up to the closing quote. An ampersand that starts no character reference is text too. */
const jsxString = ($, previous) =>
  allow(previous, $.html_character_reference, alias(token.immediate("&"), $.string_fragment));

export const ecmascriptRules = {
  // export { a } from "./a.json" with { type: "json" }
  export_statement: ($, previous) => allowAfter(previous, $._from_clause, $.import_attribute),

  // import defer * as m from "./m"; import source m from "./m.wasm"
  import_clause: ($, previous) =>
    choice(
      previous,
      seq("defer", $.namespace_import),
      seq("source", $.identifier),
      // Both words remain ordinary names for a default import.
      seq(
        alias(choice("defer", "source"), $.identifier),
        optional(seq(",", choice($.namespace_import, $.named_imports))),
      ),
    ),

  // <p>Tom & Jerry</p>
  _jsx_child: ($, previous) => choice(previous, alias("&", $.jsx_text)),

  // <a href="x?a=1&b=2">
  _jsx_string: jsxString,
  unescaped_double_jsx_string_fragment: () => token.immediate(prec(1, /[^"&]+/)),
  unescaped_single_jsx_string_fragment: () => token.immediate(prec(1, /[^'&]+/)),
};
