// What code_refs takes and gives.
import * as Type from "typebox";
import type { Graph } from "../../analysis/graph.ts";
import { budgetParameters, listSchema, pageParameters, stringEnum } from "../framework/parameters.ts";
import { inquiryParameters } from "../navigation/inquiry.ts";

export const DEFAULT_MAX_NODES = 60;

const relations = [
  "references",
  "callers",
  "callees",
  "path",
  "impact",
  "importers",
  "dependencies",
  "implementations",
] as const;
export type RelationName = (typeof relations)[number];

export const parameters = Type.Object({
  targets: Type.Array(Type.String(), {
    minItems: 1,
    description: "name, Owner.name, path:name or file; for path: from, to",
  }),
  relation: Type.Optional(stringEnum(relations)),
  depth: Type.Optional(Type.Integer({ minimum: 1, description: "steps to follow" })),
  noTests: Type.Optional(Type.Boolean({ description: "leave out test code" })),
  external: Type.Optional(Type.Boolean({ description: "add external and unresolved" })),
  crossLanguage: Type.Optional(Type.Boolean({ description: "add name matches in other languages" })),
  format: Type.Optional(
    stringEnum(["text", "json", "graph", "mermaid", "dot"], { description: "graph is JSON nodes and edges" }),
  ),
  role: Type.Optional(
    Type.Array(stringEnum(["call", "type", "read", "write", "import", "supertype"]), {
      description: "only these uses",
    }),
  ),
  resolvedOnly: Type.Optional(Type.Boolean({ description: "leave out possible rows" })),
  maxNodes: Type.Optional(Type.Integer({ minimum: 1, description: `of a graph (default ${DEFAULT_MAX_NODES})` })),
  ...inquiryParameters,
  ...pageParameters,
  ...budgetParameters,
});
export type Arguments = Type.Static<typeof parameters>;

const confidence = stringEnum(["resolved", "possible"]);
const text = (description: string) => Type.Optional(Type.String({ description }));

const row = Type.Object({
  subject: Type.String({ description: "the id of the subject that this row answers" }),
  file: Type.String({ description: "of the site" }),
  line: Type.Integer(),
  anchor: text("for edit"),
  text: Type.String(),
  name: text("the symbol or file that is related: the user, the callee, the subtype; none for top-level code"),
  kind: Type.String(),
  enclosing: text("the symbol around the site"),
  role: Type.String(),
  confidence,
  depth: Type.Integer(),
  test: Type.Boolean(),
  uses: text("what the site uses, where that is not the subject itself"),
  via: text("the overridden member that the site names"),
  definition: Type.Optional(Type.Object({ file: Type.String(), line: Type.Integer() }, { description: "of a callee" })),
  candidates: Type.Optional(
    Type.Integer({ description: "how many definitions the call may mean, if too many to list" }),
  ),
});
export type Row = Type.Static<typeof row>;

const subject = Type.Object({
  id: Type.String(),
  target: Type.String({ description: "as it was written" }),
  error: Type.Optional(Type.String()),
  name: Type.Optional(Type.String()),
  kind: Type.Optional(Type.String()),
  file: Type.Optional(Type.String()),
  line: Type.Optional(Type.Integer()),
  total: Type.Integer(),
  possible: Type.Integer({ description: "of the total" }),
  tests: Type.Integer({ description: "resolved rows in test code" }),
  remarks: Type.Array(Type.String()),
  testFiles: Type.Optional(Type.Array(Type.Object({ file: Type.String(), confidence }))),
});
export type SubjectSummary = Type.Static<typeof subject>;

export const outputSchema = Type.Object({
  ...listSchema(row).properties,
  subjects: Type.Array(subject, { description: "one for each definition that a target means, or for its failure" }),
  graph: Type.Optional(Type.Unsafe<Graph>({ type: "object" })),
  diagram: Type.Optional(Type.String()),
});
export type RefsAnswer = Type.Static<typeof outputSchema>;
