// What may be missing from an answer of code_refs.
import { flawsOf } from "../../analysis/blind-spots.ts";
import { fileOf } from "../../analysis/callees.ts";
import { refusalOf } from "../../analysis/coverage.ts";
import { notesOnSkipped } from "../framework/list.ts";
import type { Inquiry } from "../navigation/inquiry.ts";
import { firstFew } from "../structural/notes.ts";
import type { RelationName } from "./answer.ts";
import type { Section } from "./inquire.ts";
import { codeOf } from "./relations.ts";
import { isOutward } from "./rows.ts";

export function notesOnGaps(inquiry: Inquiry, sections: readonly Section[], relation: RelationName): string[] {
  const { snapshot } = inquiry.codebase;
  const subjects = sections.flatMap((each) => each.subjects);
  const missing = sections.flatMap(({ heading }) => (heading.error ? heading.target : []));
  if (isOutward(relation)) {
    // Only the subjects' own code has to be whole.
    const broken = subjects.flatMap((subject) => {
      const { startLine, endLine } = subject.is === "symbol" ? subject.definition : { startLine: 1, endLine: Infinity };
      return codeOf(inquiry, subject).flatMap((code) => {
        const { path, slab } = fileOf(code);
        const line = slab.errorLines.find((each) => startLine <= each && each <= endLine);
        return line ? `${inquiry.display(path)}:${line}` : [];
      });
    });
    return [
      ...inquiry.notes(missing),
      ...(broken.length > 0 ? [`Syntax errors may hide more at ${firstFew(broken)}`] : []),
    ];
  }

  const symbols = subjects.flatMap((each) => (each.is === "symbol" ? each.definition : []));
  const notes = inquiry.notes(
    [...symbols, ...missing],
    sections.some(({ findings }) => findings.length === 0),
  );
  if (symbols.length === subjects.length) return notes;
  // No one name tells whether a refused file uses another file.
  const refused = flawsOf(snapshot).refused.map((file) => ({ file, reason: refusalOf(snapshot.slab(file)!)! }));
  return [...new Set([...notes, ...notesOnSkipped(refused, (file) => inquiry.display(file))])];
}
