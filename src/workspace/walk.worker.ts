export { descend as default } from "./descend.ts";
