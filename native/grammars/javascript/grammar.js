import { ecmascriptRules } from "../common/ecmascript.js";
import { allow, allowAfter, upstream } from "../common/extend.js";

export default grammar(upstream("javascript"), {
  name: "javascript",
  conflicts: ($, previous) => [...previous, [$.primary_expression, $.using_declaration]],
  rules: {
    ...ecmascriptRules,

    // export { remove as delete }
    _module_export_name: (_, previous) => reserved("properties", previous),

    // <label class="a" for="b">
    _jsx_identifier: (_, previous) => reserved("properties", previous),

    // import a from "./a.json" assert { type: "json" }
    import_attribute: (_, previous) => allow(previous, "with", "assert"),

    // class A { static accessor y = 2 }
    field_definition: (_, previous) => allowAfter(previous, optional("static"), "accessor"),

    // Both words remain ordinary names.
    _reserved_identifier: (_, previous) => choice(previous, "accessor", "using"),
  },
});
