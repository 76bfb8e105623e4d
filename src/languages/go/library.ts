// What calls and types from outside the project give. In Go only generic code can hand a project's type back.
import type { Expression } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Outside, UNKNOWN, type Value, outside } from "../../resolve/values.ts";
import { isStandard } from "./modules.ts";

export const PREDECLARED_TYPE =
  /^(?:any|bool|byte|rune|string|error|uintptr|u?int(?:8|16|32|64)?|float(?:32|64)|complex(?:64|128))$/;

const GIVES_FIRST_ARGUMENT =
  /^(?:append|min|max|cmp\.Or|maps\.Clone|slices\.(?:AppendSeq|Clip|Clone|Compact(?:Func)?|Concat|Delete(?:Func)?|Grow|Insert|Repeat|Replace))$/;

/** `path.Name`, as opposed to something that was reached through a value. */
const PACKAGE_MEMBER = /^((?:[^()]*\/)?[\w-]+(?:\.v\d+)?)\.([A-Z]\w*)$/;

/** The prelude's stand-in for a member of a standard package. */
export function standInFor({ types }: Resolver, { name }: Outside): Value | undefined {
  if (name === "error") return types.prelude("go_error", "type");
  const [, path, member] = PACKAGE_MEMBER.exec(name) ?? [];
  return path && isStandard(path) ? types.prelude(`${path.split("/").at(-1)}_${member}`, "type") : undefined;
}

/** Undefined where the callee may be a generic function that the prelude does not know. */
export function resultFromOutside(resolver: Resolver, callee: Outside, call: Expression): Value | undefined {
  const { evaluator, inference, types } = resolver;
  const [first] = call.arguments;
  if (first && (callee.name === "make" || callee.name === "new")) return types.evaluate(first);
  if (first && GIVES_FIRST_ARGUMENT.test(callee.name)) return evaluator.evaluate(first);
  const standIn = standInFor(resolver, callee);
  if (standIn?.is === "defined" && standIn.definitions[0]!.isCallable) {
    const { operand } = call;
    const written = operand.kind === "generic" || operand.kind === "unwrap" ? operand.arguments : [];
    const typeArguments = written.map((each) => types.evaluate(each));
    return inference.resultOf(types.specialize(standIn, typeArguments), call);
  }
  if (callee.holdsOthers) return UNKNOWN;
  if (PREDECLARED_TYPE.test(callee.name)) return callee;
  const path = PACKAGE_MEMBER.exec(callee.name)?.[1];
  return path && !isStandard(path) ? undefined : outside(`${callee.name}()`);
}
