// Which of the methods that may apply to a call are left once the better ones have beaten the worse.
import { type Expression, Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Value } from "../../resolve/values.ts";
import type { Match } from "./candidates.ts";
import { type Conversions, YES } from "./conversions.ts";
import { projectsIn } from "./projects.ts";
import { isLambda, parametersOf, signatureOf, typeParametersOf } from "./signatures.ts";
import { isNumber, standardName } from "./standard.ts";

/** Positive if the first is better, negative if the second is, zero for a tie, and NaN if there is no telling. */
type Order = number;

const combine = (orders: readonly Order[]): Order =>
  orders.some(Number.isNaN) || (orders.some((each) => each > 0) && orders.some((each) => each < 0))
    ? NaN
    : (orders.find(Boolean) ?? 0);

/** A type parameter is less specific than any other type, at any depth. */
function specificity(a: Value, b: Value): Order {
  if (a.is === "typeParameter" || b.is === "typeParameter")
    return Number(b.is === "typeParameter") - Number(a.is === "typeParameter");
  if (a.is !== "instance" || b.is !== "instance" || a.type !== b.type) return 0;
  return combine(
    [...a.bound].map(([parameter, argument]) => specificity(argument, b.bound.get(parameter) ?? argument)),
  );
}

export function betterness(resolver: Resolver, conversions: Conversions) {
  const projects = projectsIn(resolver.project);

  function compareTypes(value: Value, ours: Value, theirs: Value): Order {
    if (conversions.areSame(ours, theirs, true)) return 0;
    const exactness = Number(conversions.areSame(value, ours)) - Number(conversions.areSame(value, theirs));
    const narrowness = Number(conversions.fit(ours, theirs) === YES) - Number(conversions.fit(theirs, ours) === YES);
    const isUnsigned = (type: Value) => Number(/^(?:U|Byte)/.test(standardName(type)));
    return (
      exactness || narrowness || (isNumber(ours) && isNumber(theirs) && isUnsigned(theirs) - isUnsigned(ours)) || NaN
    );
  }

  function compareArgument(argument: Expression, ours: Value, theirs: Value): Order {
    if (!isLambda(argument)) return compareTypes(conversions.typeOf(argument), ours, theirs);
    const [a, b] = [ours, theirs].map((each) => signatureOf(resolver, each)?.result);
    if (!a || !b) return a || b ? Number(!b) - Number(!a) : NaN;
    const voidness = Number(standardName(b) === "Void") - Number(standardName(a) === "Void");
    return voidness || compareTypes(conversions.resultOf(argument.definition), a, b);
  }

  function compare(ours: Match, theirs: Match, call: Expression): Order {
    const byArguments = combine(
      ours.args.map((each, at) => compareArgument(each, ours.wanted[at]!, theirs.wanted[at]!)),
    );
    if (byArguments !== 0) return byArguments;
    const fewer = (count: (match: Match) => number | boolean) => Number(count(theirs)) - Number(count(ours));
    return (
      fewer(({ method }) => typeParametersOf(resolver, method).length > 0) ||
      fewer(({ isExpanded }) => isExpanded) ||
      fewer(({ method, takers }) =>
        parametersOf(method).some((each) => each.is(Flag.optional) && !takers.includes(each)),
      ) ||
      fewer(({ method, isExpanded }) => (isExpanded ? -parametersOf(method).length : 0)) ||
      combine(ours.declared.map((type, at) => specificity(type, theirs.declared[at]!))) ||
      // Twins in two projects, or the two halves of a partial method.
      fewer(({ method }) => !projects.areTogether(method.file.folder, call.file.folder)) ||
      fewer(({ method }) => method.is(Flag.declaration))
    );
  }

  /** Whether `ours` applies whenever `theirs` does. */
  function isAsSure(ours: Match, theirs: Match): boolean {
    const shift = theirs.args.length - ours.args.length;
    return ours.fits.every((fit, at) => {
      const other = theirs.wanted[at + shift];
      return (
        fit === YES ||
        (other !== undefined &&
          (conversions.areSame(ours.wanted[at]!, other, true) ||
            (ours.wanted[at]!.is !== "unknown" && conversions.fit(other, ours.wanted[at]!) === YES)))
      );
    });
  }

  /** @param byRankAlone lambdas are not read, so only the nearest group of methods is told from the others */
  return (matches: readonly Match[], call: Expression, byRankAlone = false): readonly Match[] => {
    if (matches.length === 1) return matches;
    const beats = (ours: Match, theirs: Match) =>
      ours !== theirs &&
      isAsSure(ours, theirs) &&
      (ours.rank === theirs.rank ? !byRankAlone && compare(ours, theirs, call) > 0 : ours.rank < theirs.rank);
    return matches.filter((theirs) => !matches.some((ours) => beats(ours, theirs)));
  };
}
