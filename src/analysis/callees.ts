// What a piece of code calls.
import type { Definition, Expression, SourceFile } from "../native/facts/index.ts";
import type { Codebase } from "./codebase.ts";
import type { Confidence } from "./graph.ts";
import { partsOf, principalOf } from "./identity.ts";
import { membersOf } from "./members.ts";
import { calledBy } from "./references.ts";

export interface Call {
  site: Expression;
  confidence: Confidence;
  /** One for a resolved call; all that it may be for a possible one; none if it leaves the project or is unresolved. */
  targets: readonly Definition[];
  /** Without targets, the name outside the project, or else what is written. */
  name: string;
  outside?: "external" | "unresolved";
}

/** A call that may mean more definitions than this says little about any one of them. */
export const MAX_CANDIDATES = 4;

/** A definition, with the functions that are nested in it, or a whole file. */
export type Code = Definition | SourceFile;

export const isFile = (code: Code): code is SourceFile => "slab" in code;
export const fileOf = (code: Code): SourceFile => (isFile(code) ? code : code.file);

/** The code itself, a function's other clauses, and a type's members that are written outside it. */
function stretchesOf(codebase: Codebase, code: Code): { file: SourceFile; start: number; end: number }[] {
  if (isFile(code)) return [{ file: code, start: 0, end: Infinity }];
  const isApart = ({ file, start }: Definition) => file !== code.file || start < code.start || start >= code.end;
  const clauses = code.isCallable ? partsOf(codebase, code).filter((each) => each !== code && isApart(each)) : [];
  return [code, ...clauses, ...membersOf(codebase, code).filter((each) => isApart(each) && !each.isVariable)];
}

/** In source order. */
export function callsFrom(codebase: Codebase, code: Code): Call[] {
  const resolver = codebase.resolverFor(fileOf(code));
  if (!resolver) return [];
  const { calls, rules } = resolver;
  const sites = stretchesOf(codebase, code).flatMap(({ file, start, end }) =>
    file
      .expressionsWithin(
        rules.callsWithoutParentheses ? ["call", "new", "name", "member"] : ["call", "new"],
        start,
        end,
      )
      .filter((each) =>
        each.kind === "call" || each.kind === "new" ? (rules.isCall?.(each) ?? true) : calls.isBareCall(each),
      )
      .sort((a, b) => a.start - b.start),
  );
  return sites.flatMap((site) => {
    const callee = calls.calleeOf(site);
    const named = calledBy(site);
    const name = named.path?.join(".") ?? (named.name || "(computed)");
    const found: Call[] = [
      ...callee.resolved.map((each): Call => ({
        site,
        confidence: "resolved",
        targets: [principalOf(codebase, each)],
        name,
      })),
      ...callee.outside.map((name): Call => ({ site, confidence: "resolved", targets: [], name, outside: "external" })),
    ];
    const candidates = calls.possibleTargets(callee).filter(({ file }) => !file.isOutside);
    const targets = [...new Set(candidates.map((each) => principalOf(codebase, each)))];
    if (targets.length > 0) found.push({ site, confidence: "possible", targets, name: named.name || name });
    return found.length > 0 ? found : [{ site, confidence: "possible", targets: [], name, outside: "unresolved" }];
  });
}
