// What code_show takes and gives.
import * as Type from "typebox";
import { budgetParameters, listSchema, pageParameters, stringEnum } from "../framework/parameters.ts";
import { inquiryParameters } from "../navigation/inquiry.ts";

export const parameters = Type.Object({
  targets: Type.Array(Type.String(), { minItems: 1, description: "name, Owner.name, path:name, file or file:10-40" }),
  context: Type.Optional(
    Type.Boolean({ description: "add doc, types, callers, callees, tests; for a type: members, super- and subtypes" }),
  ),
  format: Type.Optional(stringEnum(["text", "json"])),
  ...inquiryParameters,
  ...pageParameters,
  ...budgetParameters,
});
export type Arguments = Type.Static<typeof parameters>;

/** A definition, or a site with the symbol around it. */
const related = Type.Object({
  name: Type.Optional(Type.String()),
  file: Type.Optional(Type.String()),
  line: Type.Optional(Type.Integer()),
  signature: Type.Optional(Type.String()),
  text: Type.Optional(Type.String()),
  anchor: Type.Optional(Type.String()),
  confidence: Type.Optional(stringEnum(["resolved", "possible"])),
});
export type Related = Type.Static<typeof related>;

/** In the order of the text, each with how many of its entries the text has unless the call sets a budget. */
export const CONTEXT_LISTS = {
  declarations: 5,
  members: 80,
  supertypes: 10,
  subtypes: 10,
  overrides: 5,
  implementations: 5,
  types: 8,
  callers: 6,
  uses: 6,
  callees: 12,
  tests: 5,
  importers: 8,
  dependencies: 12,
};
export type ListName = keyof typeof CONTEXT_LISTS;
export type Context = Partial<Record<ListName, Related[]>>;

const shown = Type.Object({
  target: Type.String({ description: "as it was written" }),
  name: Type.Optional(Type.String()),
  kind: Type.String(),
  file: Type.String(),
  line: Type.Integer({ description: "of a symbol's name" }),
  startLine: Type.Integer({ description: "of the text, which has a symbol's decorators but not its doc comment" }),
  endLine: Type.Integer(),
  text: Type.String({ description: "with context, only the head of a long type or file" }),
  anchors: Type.Optional(Type.Array(Type.String(), { description: "for edit, one for each leading line of the text" })),
  doc: Type.Optional(Type.String()),
  context: Type.Optional(Type.Unsafe<Context>({ type: "object", additionalProperties: Type.Array(related) })),
});
export type Shown = Type.Static<typeof shown>;

export const outputSchema = Type.Object({
  ...listSchema(shown).properties,
  errors: Type.Array(Type.Object({ target: Type.String(), error: Type.String() })),
});
export type ShowAnswer = Type.Static<typeof outputSchema>;
