export { Flag, type ExpressionKind, type SymbolKind } from "../vocabulary.ts";
export { Definition } from "./definition.ts";
export { Expression } from "./expression.ts";
export { NO_DEFINITIONS, Scope } from "./scope.ts";
export { type Annotation, SourceFile } from "./source-file.ts";
