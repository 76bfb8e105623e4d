import { upstream } from "../common/extend.js";

// HTML in which `{{ a < b }}` is one node.
export default grammar(upstream("vue"), {
  name: "vue",
  rules: {
    _node: ($, previous) => choice(previous, $.interpolation),
    interpolation: () => /\{\{([^}]|\}[^}])*\}+\}/,
    text: () => /[^<&{\s]([^<&{]*[^<&{\s])?|[&{]/,
  },
});
