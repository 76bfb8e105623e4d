import type { Outcome } from "../search/team/team-client.ts";
import { notesOnSkipped } from "./framework/list.ts";

/** A task's summary, with what was left out of each repository. */
export function reportOf({ summary, repositories = [] }: Outcome): string {
  const details = repositories.flatMap(({ name, skipped, problem }) => [
    ...(problem && !summary.includes(`${name}: `) ? [`Not in sync with ${name}: ${problem}`] : []),
    ...notesOnSkipped(skipped, (file) => (repositories.length > 1 ? `${name}:${file}` : file)),
  ]);
  return [summary, ...details].join("\n");
}
