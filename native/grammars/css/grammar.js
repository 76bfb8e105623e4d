import { upstream } from "../common/extend.js";

export default grammar(upstream("css"), {
  name: "css",
  rules: {
    // url(../img/a.svg)
    plain_value: (_, previous) => token(choice(previous.content, /\.\.?\/[^\s;(){}]*/)),
  },
});
