// The places that a rename does not touch, though they may depend on the old name.
import type { Codebase } from "../../analysis/codebase.ts";
import { declaringTypeOf } from "../../analysis/inheritance.ts";
import { familyOf } from "../../languages/catalog.ts";
import { type Definition, Flag } from "../../native/facts/index.ts";
import type { TextFile } from "../text-file.ts";
import { unseenPartyTo } from "./contracts.ts";
import type { Reading } from "./readings.ts";
import type { Survey } from "./survey.ts";
import { mayBeKeyword } from "./ties.ts";

export interface Doubt {
  path: string;
  text: TextFile;
  start: number;
  reason: string;
}

const REASONS: Record<NonNullable<Reading["doubt"]>, string> = {
  member: "unknown receiver",
  name: "unresolved name",
  keyword: "keyword argument",
  syntax: "not understood",
  string: "string",
};
const PROSE_FILE = /\.(?:md|mdx|markdown|rst|txt|adoc|rdoc|po|pot|lock|map|svg)$|(?:^|\/)[A-Z]+$/;

const isShape = (type: Definition) => type.kind === "interface" || type.kind === "object";

/** Whether a value with one member may stand where the other's type is expected, for all that their names tell. */
function mayFit(codebase: Codebase, ours: Definition, theirs: Definition): boolean {
  const [a, b] = [ours, theirs].map((each) => declaringTypeOf(codebase, each));
  const family = familyOf(ours.file.language);
  if (!a || !b) return false;
  if (family === "go")
    return [a, b].some((type) => type.kind === "interface" && !type.name) && ours.isCallable && theirs.isCallable;
  if (family !== "ecmascript") return false;
  const { members, types } = codebase.resolverFor(ours.file)!;
  const isLiteral = (type: Definition) => type.kind === "object" && !type.is(Flag.declaration);
  const hasAllOf = (type: Definition, other: Definition) =>
    type.body!.definitions.every(
      ({ name, kind, rawSignature }) =>
        kind === "typeParameter" ||
        /^[^:(]*\?/.test(rawSignature) ||
        members.find(types.selfOf(other), name, "value", ours.file),
    );
  const fits = (shape: Definition, other: Definition) => isShape(shape) && hasAllOf(shape, other);
  return !(isLiteral(a) && isLiteral(b)) && (fits(a, b) || fits(b, a));
}

/** The likeliest first, and how many mentions in comments and prose there are besides. */
export function leftAlone(
  codebase: Codebase,
  { readings, elsewhere, respelled }: Survey,
  group: ReadonlySet<Definition>,
  placed: ReadonlySet<Definition> | undefined,
): { doubts: Doubt[]; inProse: number } {
  const all = [...group];
  const members = all.filter((each) => declaringTypeOf(codebase, each));
  const isShared = members.length > 0 || all.some((each) => !each.is(Flag.local));
  const { implicitSelf } = codebase.resolverFor(all[0]!.file)!.rules;
  const isNear = ({ file, start }: Reading["occurrence"]) =>
    isShared || all.some(({ scope }) => scope.file === file && scope.start <= start && start < scope.end);
  const isRelevant = ({ doubt, occurrence }: Reading) => {
    if (doubt === "keyword")
      return all.some((each) => mayBeKeyword(each) || (each.isVariable && members.includes(each)));
    if (doubt === "name") return isNear(occurrence) && (members.length === 0 || implicitSelf);
    return doubt === "member" ? isShared : isNear(occurrence);
  };

  const renamed = readings.filter(({ means }) => means.some((each) => group.has(each)));
  const doubts: (Doubt & { rank: number })[] = [];
  const add = ({ occurrence: { file, text, start } }: Reading, reason: string, rank: number) =>
    doubts.push({ path: file.path, text, start, reason, rank });
  for (const reading of readings) {
    const { means, doubt, occurrence } = reading;
    if (means.some((each) => group.has(each))) {
      const unseen = occurrence.definitions
        .map((each) => group.has(each) && unseenPartyTo(codebase, each, renamed))
        .find(Boolean);
      if (unseen) add(reading, `renamed, but may be required by ${unseen}`, 0);
    } else if (doubt && isRelevant(reading)) add(reading, REASONS[doubt], doubt === "string" ? 3 : 1);
    else {
      const rivals = occurrence.definitions.filter(
        (each) => means.includes(each) && !(each.parent?.kind === "object" && placed?.has(each)),
      );
      if (rivals.some((rival) => members.some((each) => mayFit(codebase, each, rival)))) add(reading, "same shape", 2);
    }
  }
  for (const place of respelled) doubts.push({ ...place, reason: "a template's spelling", rank: 0 });
  const others = isShared ? elsewhere : [];
  for (const { path, text, start, isSource } of others.filter((each) => !PROSE_FILE.test(each.path))) {
    const reason = isSource
      ? "file not indexed"
      : codebase.snapshot.familyAt(path)
        ? "other language"
        : "other file type";
    doubts.push({ path, text, start, reason, rank: isSource ? 0 : 4 });
  }
  const inProse =
    readings.filter((each) => each.isProse && isNear(each.occurrence)).length +
    others.filter(({ path }) => PROSE_FILE.test(path)).length;
  return { doubts: doubts.sort((a, b) => a.rank - b.rank), inProse };
}
