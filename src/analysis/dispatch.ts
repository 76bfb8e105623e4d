// Who reaches a definition, by naming it or through something that it overrides or implements.
import type { Definition, Expression } from "../native/facts/index.ts";
import { optionsOf } from "../resolve/values.ts";
import type { Codebase } from "./codebase.ts";
import { type Deadline, NEVER } from "./deadline.ts";
import { principalOf } from "./identity.ts";
import { ancestorsOf, overriddenBy } from "./inheritance.ts";
import { type Reference, callsTo, inOrder } from "./references.ts";

export interface Use extends Reference {
  /** The overridden member that the site names. */
  via?: Definition;
}

/** `find` is `callsTo`, or `referencesTo` for all uses. */
export function usesThroughDispatch(
  codebase: Codebase,
  definition: Definition,
  deadline: Deadline = NEVER,
  find = callsTo,
): Use[] {
  const target = principalOf(codebase, definition);
  const uses: readonly Use[] = find(codebase, target, deadline);
  const keyOf = ({ file, start }: Reference) => `${start} ${file.path}`;
  const found = new Map(uses.map((use) => [keyOf(use), use]));
  for (const { member, on } of overriddenBy(codebase, target, deadline)) {
    const receivers = new Set(withAncestors(codebase, on));
    for (const use of find(codebase, member, deadline)) {
      const isNew = use.confidence === "resolved" && found.get(keyOf(use))?.confidence !== "resolved";
      if (isNew && use.expression && use.role !== "import" && mayDispatch(codebase, use.expression, receivers))
        found.set(keyOf(use), { ...use, via: member });
    }
  }
  return [...found.values()].sort(inOrder);
}

export const callersOf = (codebase: Codebase, definition: Definition, deadline: Deadline = NEVER) =>
  usesThroughDispatch(codebase, definition, deadline);

/** Whether a use of an overridden member may reach `override`. */
export function mayRunInstead(codebase: Codebase, expression: Expression, override: Definition): boolean {
  const receivers = overriddenBy(codebase, override).flatMap(({ on }) => withAncestors(codebase, on));
  return mayDispatch(codebase, expression, new Set(receivers));
}

const withAncestors = (codebase: Codebase, types: readonly Definition[]) =>
  types.flatMap((type) => [type, ...ancestorsOf(codebase, type)]);

/** Not `super.run()`, and not where the receiver is known to be of a sibling class. */
function mayDispatch(codebase: Codebase, expression: Expression, receivers: ReadonlySet<Definition>): boolean {
  if (expression.kind === "member" ? expression.operand.kind === "super" : expression.name === "super") return false;
  return optionsOf(codebase.resolverFor(expression.file)!.evaluator.denote(expression)).some((option) => {
    if (option.is !== "defined") return false;
    const { receiver } = option;
    // `Base.run(self)` and `Base::run()` name the very function.
    if (receiver?.is === "defined")
      return (
        receiver.definitions[0]!.kind === "trait" ||
        expression.operand.name === "cls" ||
        expression.operand.kind === "self"
      );
    if (receiver?.is !== "instance") return true;
    return receivers.has(receiver.type) || receiver.type.kind === "interface" || receiver.type.kind === "trait";
  });
}
