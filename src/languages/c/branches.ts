// Choosing among definitions that stand in different branches of an `#if`. No condition is evaluated.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { best } from "../nearness.ts";

/** Whether it is in a branch that the queries mark as being for another platform. */
export function isDormant(definition: Definition | undefined): boolean {
  for (let each = definition; each; each = each.parent) if (each.is(Flag.optional)) return true;
  return false;
}

/** The definition that shares a branch with the use, if there is one; else all. */
export function inSameBranch(twins: readonly Definition[], { file, start }: Expression): readonly Definition[] {
  const inForce = twins.filter(
    (each) =>
      each.file === file && each.nameStart < start && start <= each.branchEnd && each.branchEnd < each.scope.end,
  );
  return inForce.length > 0 ? best(inForce, ({ nameStart }) => nameStart) : twins;
}

/** Whether a typedef is conditional and stands for something else than its namesake in the same file. */
export function areAlternatives(alias: Definition, type: Definition): boolean {
  const isConditional = alias.scope === type.scope && alias.branchEnd < alias.scope.end;
  return alias.kind === "type" && alias.file.language !== "c" && isConditional && alias.type?.name !== alias.name;
}
