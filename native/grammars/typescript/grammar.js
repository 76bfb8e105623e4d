import { extendTypeScript } from "../common/typescript.js";

export default extendTypeScript("typescript");
