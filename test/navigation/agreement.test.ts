import { jest } from "@jest/globals";
import { setTimeout as delay } from "node:timers/promises";
import { Segment } from "../../src/index/segment.ts";
import { runTool } from "../support/canopy.ts";
import { seededRandom } from "../support/random.ts";
import { project } from "./support.ts";

const MODULES = 5;
const NAMES = ["ring", "open", "load"];

/** For one call from module `m` to `name` in module `n`: the import that it needs, and the call. */
const STYLES = {
  py: {
    define: (name, body) => `def ${name}(x):\n${body.map((line) => `    ${line}\n`).join("")}    pass\n`,
    type: (n, methods) => `class T${n}:\n${methods.map((name) => `    def do_${name}(self): pass\n`).join("")}`,
    calls: [
      (n, name, id) => [`from m${n} import ${name} as a${id}`, `a${id}(1)`],
      (n, name) => [`import m${n}`, `m${n}.${name}(1)`],
      (n, name, id) => [`import m${n}\nheld${id} = m${n}.${name}`, `held${id}(1)`],
      (n, name, id) => [`import m${n}`, `v${id} = m${n}.${name}; v${id}(1)`],
      (n, name) => [`import m${n}`, `m${n}.T${n}().do_${name}()`],
      (n, name) => ["", `x.do_${name}()`],
      (n, name) => ["", `(lambda ${name}: ${name}())(x)`],
      (n, name) => ["", `${name}(1)`],
    ],
  },
  js: {
    define: (name, body) => `export function ${name}(x) {\n${body.map((line) => `  ${line};\n`).join("")}}\n`,
    type: (n, methods) => `export default class T${n} {\n${methods.map((name) => `  do_${name}() {}\n`).join("")}}\n`,
    calls: [
      (n, name, id) => [`import { ${name} as a${id} } from "./m${n}.js";`, `a${id}(1)`],
      (n, name, id) => [`import * as n${id} from "./m${n}";`, `n${id}.${name}(1)`],
      (n, name, id) => [`const { ${name}: r${id} } = require("./m${n}");`, `r${id}.call(null, 1)`],
      (n, name, id) => [`import { ${name}${n} as b${id} } from ".";`, `b${id}(1)`],
      (n, name, id) => [`import C${id} from "./m${n}";`, `new C${id}().do_${name}()`],
      (n, name) => ["", `x.do_${name}()`],
      (n, name) => ["", `((${name}) => ${name}())(x)`],
      (n, name) => ["", `${name}(1)`],
    ],
  },
};

function randomProject(seed: number) {
  const { below, pick } = seededRandom(seed);
  const files = { "index.js": "" };
  let id = 0;
  for (const [extension, { define, type, calls }] of Object.entries(STYLES)) {
    for (let m = 0; m < MODULES; m++) {
      const bodies = NAMES.map(() =>
        Array.from({ length: below(6) }, () => pick(calls)(below(MODULES), pick(NAMES), id++)),
      );
      const imports = bodies.flat().map(([line]) => `${line}\n`);
      const functions = NAMES.map((name, at) =>
        define(
          name,
          bodies[at].map(([, call]) => call),
        ),
      );
      files[`m${m}.${extension}`] = [...imports, ...functions, type(m, NAMES)].join("");
      if (extension === "js")
        files["index.js"] += `export { ${NAMES.map((name) => `${name} as ${name}${m}`)} } from "./m${m}";\n`;
    }
  }
  return files;
}

test.each([1, 2, 3, 4, 5, 6])("callers and callees are the call graph's edges (seed %i)", async (seed) => {
  const { call, refs } = project(randomProject(seed));
  const { nodes, edges } = (await call("tree_sitter_graph", { graph_type: "calls", possible: true })).answer;
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const inProject = edges.filter(({ to }) => byId.get(to).file);
  const spell = (some) =>
    some
      .flatMap(({ from, to, lines, confidence }) => lines.map((line) => `${from} ${line} ${to} ${confidence}`))
      .sort();
  const ids = [...new Set(inProject.map(({ to }) => to))];
  const callers = (await refs("callers", ids)).answer.results;
  expect(inProject.length).toBeGreaterThan(40);
  expect(
    callers
      .map((row) => `${row.file}:${row.enclosing} ${row.line} ${row.subject.split("@")[0]} ${row.confidence}`)
      .sort(),
  ).toEqual(spell(inProject));

  const callees = (await refs("callees", NAMES, { resolvedOnly: true })).answer.results;
  expect(
    callees.map((row) => `${row.file}:${row.enclosing} ${row.line} ${row.definition.file}:${row.name} resolved`).sort(),
  ).toEqual(spell(inProject.filter(({ confidence }) => confidence === "resolved")));
});

test("from a warm cache, a question loads only the files that it needs", async () => {
  const bystanders = Array.from({ length: 60 }, (_, i) => [`other${i}.py`, `def other${i}(): other${i}()\n`]);
  const { root } = project({
    ...Object.fromEntries(bystanders),
    "a.py": "def ping(): pass\n",
    "b.py": "import a\na.ping()\n",
  });
  // A file is cached only once a further change would show in its timestamps.
  await delay(100);
  await runTool("index", {}, root);
  const slabAt = jest.spyOn(Segment.prototype, "slabAt");
  expect((await runTool("code_refs", { targets: ["ping"], relation: "callers" }, root)).answer.total).toBe(1);
  expect(slabAt.mock.calls.map(([place], at) => slabAt.mock.contexts[at].pathAt(place)).sort()).toEqual([
    "a.py",
    "b.py",
  ]);
  slabAt.mockRestore();
});
