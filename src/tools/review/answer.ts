import * as Type from "typebox";
import type { List } from "../framework/list.ts";
import { listSchema, stringEnum } from "../framework/parameters.ts";
import type { Inquiry } from "../navigation/inquiry.ts";

const text = (description: string) => Type.Optional(Type.String({ description }));

/** In the order of the rows. */
const ROW_TYPES = ["conflict", "dangling", "file", "symbol", "caller", "test", "impact", "diff", "error"] as const;

const row = Type.Object({
  type: stringEnum(ROW_TYPES),
  file: Type.String(),
  line: Type.Integer({ description: "for what was removed, in the old version" }),
  endLine: Type.Optional(Type.Integer()),
  name: text("the symbol; for a dangling use or a caller, the symbol around the site"),
  kind: Type.Optional(Type.String()),
  change: text("added, removed, moved, renamed, changed or unchanged; for a file or conflict, its status"),
  difference: Type.Optional(stringEnum(["signature", "body", "doc"])),
  signature: Type.Optional(Type.String()),
  oldSignature: Type.Optional(Type.String()),
  oldName: Type.Optional(Type.String()),
  oldFile: Type.Optional(Type.String()),
  implied: Type.Optional(Type.Boolean({ description: "it came, went or moved with its type or file" })),
  target: text("what a site points at, or the symbol that was asked for"),
  text: text("a site's line, a diff, or an error"),
  anchor: Type.Optional(Type.String()),
  remark: Type.Optional(Type.String()),
  confidence: Type.Optional(stringEnum(["resolved", "possible"])),
  depth: Type.Optional(Type.Integer()),
  test: Type.Optional(Type.Boolean()),
});

export type Row = Type.Static<typeof row>;

export const outputSchema = Type.Object({
  comparison: Type.String(),
  counts: Type.Record(Type.String(), Type.Integer()),
  ...listSchema(row).properties,
});

export interface ReviewAnswer extends List<Row> {
  /** What was compared with what. */
  comparison: string;
  /** Of all rows, whichever page this is. */
  counts: Record<string, number> & { failures: number };
}

export interface Findings {
  rows: Row[];
  counts: Record<string, number>;
  /** The names whose occurrences the rows rest on. */
  about: Parameters<Inquiry["notes"]>[0];
  notes: string[];
  /** Gives a row its edit anchor, if it is a site in the working tree. */
  anchor?: (row: Row) => void;
}
