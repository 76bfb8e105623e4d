import { allowBefore, upstream } from "../common/extend.js";

export default grammar(upstream("json"), {
  name: "json",
  rules: {
    // Settings files such as tsconfig.json allow a comma after the last item.
    object: (_, previous) => allowBefore(previous, "}", ","),
    array: (_, previous) => allowBefore(previous, "]", ","),

    // As Python writes them.
    _value: ($, previous) => choice(previous, alias(/NaN|-?Infinity/, $.number)),
  },
});
