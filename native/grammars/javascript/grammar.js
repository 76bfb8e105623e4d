import { ecmascriptRules } from "../common/ecmascript.js";
import { upstream } from "../common/extend.js";

export default grammar(upstream("javascript"), { name: "javascript", rules: ecmascriptRules });
