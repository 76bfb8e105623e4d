// A command is over within a second or two, too soon for V8's top compiler to repay the core that it takes.
import { createRequire } from "node:module";

const NO_INLINING = { tuned: "--no-turbo-inlining", usual: "--turbo-inlining" };
const MIDDLE_TIER_LONGER = {
  tuned: "--invocation-count-for-turbofan=100000",
  usual: "--invocation-count-for-turbofan=3000",
};
/** By V8's major version, as it complains of a flag that it does not know. */
const FLAGS: Record<string, typeof NO_INLINING> = { 11: NO_INLINING, 12: NO_INLINING, 13: MIDDLE_TIER_LONGER };

let pending = FLAGS[process.versions.v8.split(".")[0]!];

/** V8 rejects cached code from other flags, so call this after start-up; it is undone before the code cache is saved. */
export function tuneCompilerForShortRun(): void {
  if (!pending) return;
  const { tuned, usual } = pending;
  pending = undefined;
  const v8 = createRequire(import.meta.url)("node:v8") as typeof import("node:v8");
  v8.setFlagsFromString(tuned);
  process.prependListener("exit", () => v8.setFlagsFromString(usual));
}
