import { allowBefore, upstream } from "../common/extend.js";

// Settings files such as tsconfig.json allow a comma after the last item.
export default grammar(upstream("json"), {
  name: "json",
  rules: {
    object: (_, previous) => allowBefore(previous, "}", ","),
    array: (_, previous) => allowBefore(previous, "]", ","),
  },
});
