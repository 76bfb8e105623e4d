// Small projects written as one string, with the right answers marked in them.
//
//   //- shop/door.py
//   horn.ring()   # => Horn.ring
//
// `//- path` starts a file. A comment `=> a, b` lists all the project edges of its line, and `=> none` says that there
// are none; other lines are not checked. A target is a qualified name or `path:name`, or for imports a path. `?` before
// it marks a possible edge, `implements ` that edge type, and `[tag]` after it picks the twin whose line holds `[tag]`.
// `external:name` and `unresolved:name` are checked only on lines that list one.
import { expect } from "@jest/globals";
import { openCodebase } from "../../src/analysis/codebase.ts";
import { buildGraph } from "../../src/analysis/graphs.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { filesOf } from "./fixture-files.ts";
import { makeProject } from "./project.ts";

export { filesOf };

export async function openFiles(files) {
  return openCodebase(new Workspace(makeProject(files)));
}

export const openFixture = (fixture: string) => openFiles(filesOf(fixture));

function spell(edge, to, files, expected: string[]) {
  const prefix = (edge.confidence === "possible" ? "?" : "") + (edge.type === "implements" ? "implements " : "");
  if (!to.file)
    return expected.some((target) => /^(implements )?(external|unresolved):/.test(target)) ? [prefix + to.id] : [];
  const tags = files[to.file].split(/\r?\n/)[to.line - 1].match(/\[[\w-]+\]/g) ?? [];
  const spellings = [to.name, `${to.file}:${to.name}`].flatMap((name) =>
    ["", ...tags].map((tag) => prefix + name + tag),
  );
  return [spellings.find((spelling) => expected.includes(spelling)) ?? `${spellings[0]} (${to.file}:${to.line})`];
}

async function checkFiles(type, files: Record<string, string>) {
  const { codebase, files: paths } = await openFiles(files);
  const graph = buildGraph(codebase, type, paths, { possible: true });
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const expected = [];
  const actual = [];
  for (const [path, text] of Object.entries(files)) {
    text.split(/\r?\n/).forEach((code, index) => {
      const marker = /(?:\/\/|#|--) => (.*)$/.exec(code);
      if (!marker) return;
      const targets = marker[1] === "none" ? [] : marker[1].split(", ");
      const edges = graph.edges.filter((edge) => nodes.get(edge.from).file === path && edge.lines.includes(index + 1));
      const found = new Set(edges.flatMap((edge) => spell(edge, nodes.get(edge.to), files, targets)));
      const site = `${path}:${index + 1} ${code.slice(0, marker.index).trim()} => `;
      expected.push(site + targets.sort().join(", "));
      actual.push(site + [...found].sort().join(", "));
    });
  }
  expect(expected).not.toEqual([]);
  expect(actual).toEqual(expected);
  return { graph, notes: [...codebase.snapshot.notes] };
}

/** Checks the fixture as written, and again as Windows editors save it. */
async function check(type, fixture: string) {
  const files = filesOf(fixture);
  const result = await checkFiles(type, files);
  const saved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
  await checkFiles(type, Object.fromEntries(saved));
  return result;
}

export const checkCalls = (fixture: string) => check("calls", fixture);
export const checkImports = (fixture: string) => check("imports", fixture);
export const checkInheritance = (fixture: string) => check("inheritance", fixture);
