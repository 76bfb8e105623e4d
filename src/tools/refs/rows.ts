// From findings to the answer's rows.
import { kindOf, qualifiedName } from "../../analysis/naming.ts";
import type { Definition } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Inquiry } from "../navigation/inquiry.ts";
import type { Arguments, RelationName, Row, SubjectSummary } from "./answer.ts";
import type { Section } from "./inquire.ts";
import type { Finding } from "./relations.ts";

/** These list what the subject refers to; the others, what refers to it. */
export const isOutward = (relation: RelationName | undefined) =>
  relation === "callees" || relation === "dependencies" || relation === "path";

/** A finding that is in the answer. Its row is made only if it is on the page. */
export interface Listed extends Pick<Row, "subject" | "confidence" | "test" | "depth"> {
  finding: Finding;
  line: number;
  section: Section;
}

const referentOf = ({ to }: Finding) => (to.is === "symbol" ? to.definition : to.is === "file" ? to.path : to.name);

/** The findings that were asked for, in the answer's order, and one a line where the rows would be equal. */
export function listedOf(inquiry: Inquiry, section: Section, args: Arguments): Listed[] {
  const { relation, noTests, resolvedOnly } = args;
  const listed: Listed[] = [];
  const onLine = new Map<string, Finding[]>();
  for (const finding of section.findings) {
    const { file, start, enclosing, confidence, role } = finding;
    const test = inquiry.isTest(file.path, enclosing);
    const line = file.slab.lineAt(start);
    const isLeftOut = (noTests && test) || (resolvedOnly && confidence === "possible") || !inquiry.isInScope(file.path);
    // A path with a step missing would be no path.
    if (isLeftOut && relation !== "path") continue;
    const key = `${line} ${role} ${file.path}`;
    const others = onLine.get(key) ?? [];
    if (others.some((each) => each.enclosing === enclosing && referentOf(each) === referentOf(finding))) continue;
    onLine.set(key, [...others, finding]);
    listed.push({ subject: section.heading.id, confidence, test, depth: finding.depth, finding, line, section });
  }
  if (relation === "path") return listed;
  const byPlace = ({ finding: a }: Listed, { finding: b }: Listed) =>
    a.file === b.file ? a.start - b.start : a.file.path < b.file.path ? -1 : 1;
  return listed.sort(
    (a, b) =>
      Number(a.confidence === "possible") - Number(b.confidence === "possible") ||
      (relation === "impact" ? Number(a.test) - Number(b.test) : 0) ||
      a.depth - b.depth ||
      Number(a.test) - Number(b.test) ||
      byPlace(a, b),
  );
}

export function summaryOf(
  inquiry: Inquiry,
  section: Section,
  listed: readonly Listed[],
  args: Arguments,
): SubjectSummary {
  const { heading, findings, remarks = [], testFiles } = section;
  const possible = listed.filter(({ confidence }) => confidence === "possible").length;
  const tests = listed.filter(({ confidence, test }) => test && confidence === "resolved").length;
  const toRun = args.noTests
    ? undefined
    : testFiles
        ?.filter(({ confidence }) => !args.resolvedOnly || confidence === "resolved")
        .map(({ path, confidence }) => ({ file: inquiry.display(path), confidence }));
  const filtered = listed.length === 0 && findings.length > 0 ? [`Your filters leave out all ${findings.length}.`] : [];
  return {
    ...heading,
    total: listed.length,
    possible,
    tests,
    remarks: [...filtered, ...remarks],
    ...(toRun && { testFiles: toRun }),
  };
}

export function rowMaker(inquiry: Inquiry, { relation }: Arguments) {
  const { codebase } = inquiry;
  const named = cached((each: Definition) => ({ name: qualifiedName(codebase, each), kind: kindOf(codebase, each) }));
  const referent = ({ to }: Finding): Pick<Row, "name" | "kind" | "definition" | "candidates"> => {
    if (to.is === "file") return { name: inquiry.display(to.path), kind: "file" };
    if (to.is !== "symbol") return { name: to.name, kind: to.is, ...(to.candidates && { candidates: to.candidates }) };
    const { file, line } = to.definition;
    return { ...named(to.definition), definition: { file: inquiry.display(file.path), line } };
  };

  return ({ subject, confidence, test, finding, line, section }: Listed, wantsAnchor: boolean): Row => {
    const { file, start, enclosing, role, depth, via, to } = finding;
    const shown = inquiry.lines.site(file.path, line, start, wantsAnchor);
    const related = isOutward(relation) ? referent(finding) : enclosing ? named(enclosing) : { kind: "file" };
    const row: Row = { subject, file: inquiry.display(file.path), ...shown, ...related, role, confidence, depth, test };
    const [asked] = section.subjects;
    const isSubject =
      asked!.is === "symbol"
        ? to.is === "symbol" && to.definition === asked!.definition
        : to.is !== "symbol" && depth === 1;
    if (enclosing) row.enclosing = named(enclosing).name;
    if (!isOutward(relation) && !isSubject) row.uses = referent(finding).name!;
    if (via) row.via = named(via).name;
    return row;
  };
}
