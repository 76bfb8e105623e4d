import { upstream } from "../common/extend.js";

export default grammar(upstream("css"), {
  name: "css",
  rules: {
    // @container card (max-width: 9em)
    at_rule: ($, previous) =>
      choice(previous, seq($.at_keyword, alias($.identifier, $.keyword_query), $._query, $.block)),

    // --font: ;
    declaration: ($, previous) => choice(previous, seq(alias($.identifier, $.property_name), ":", ";")),

    // url(../img/a.svg)
    plain_value: (_, previous) => token(choice(previous.content, /\.\.?\/[^\s;(){}]*/)),
  },
});
