import { Engine } from "../../src/tools/framework/engine.ts";
import { runTool } from "../support/canopy.ts";
import { filesOf } from "../support/fixture.ts";
import { makeProject } from "../support/project.ts";

export const withoutAnchors = (text: string) => text.replace(/(\d+):[0-9a-f]{3}\|/g, "$1|");

/** A fixture, and the two tools on one engine. `rows` are `file:line name`, with `?` if possible. */
export function project(fixture: string | object) {
  const root = makeProject(typeof fixture === "string" ? filesOf(fixture) : fixture);
  const engine = new Engine();
  const call = async (tool: string, args: object) => {
    const outcome = await runTool(tool, args, root, engine);
    return { ...outcome, plain: withoutAnchors(outcome.text) };
  };
  const refs = (relation: string, targets: string | string[], options = {}) =>
    call("code_refs", { relation, targets: [targets].flat(), ...options });
  const spell = ({ confidence, file, line, name }) =>
    `${confidence === "possible" ? "?" : ""}${file}:${line} ${name ?? ""}`.trim();
  return {
    root,
    call,
    refs,
    rows: async (...args: Parameters<typeof refs>) => (await refs(...args)).answer.results.map(spell),
    show: (targets: string | string[], options = {}) => call("code_show", { targets: [targets].flat(), ...options }),
  };
}
