import { readFileSync } from "node:fs";
import { toDot, toMermaid } from "../../src/analysis/diagrams.ts";
import { estimateTokens } from "../../src/tools/framework/tokens.ts";
import { runTool } from "../support/canopy.ts";
import { makeProject } from "../support/project.ts";

const root = makeProject({
  "a.py": "from b import Door\ndef top(): mid()\ndef mid():\n    Door.ring(None)\n    side()\ndef side(): pass\n",
  "b.py": "from c import leaf\nclass Door:\n    def ring(self): leaf()\ndef guess(x): x.ring()\ndef alone(): pass\n",
  "c.py": "def leaf(): pass\n",
});
const graph = (args, cwd = root) => runTool("tree_sitter_graph", { directory: ".", graph_type: "calls", ...args }, cwd);
const edges = async (args) => (await graph(args)).answer.edges.map(({ from, to }) => `${from} ${to}`);

test.each(["ring", "Door.ring", "Door#ring", "Door::ring", "b.py:ring", "./b.py:Door.ring@3", "Door"])(
  "the focus %s keeps its callers and callees",
  async (focus) =>
    expect(await edges({ focus, depth: 1 })).toEqual(["a.py:mid b.py:Door.ring", "b.py:Door.ring c.py:leaf"]),
);

test("depth follows callers up and callees down, never sideways", async () => {
  expect(await edges({ focus: "leaf", depth: 9 })).toEqual([
    "a.py:top a.py:mid",
    "a.py:mid b.py:Door.ring",
    "b.py:Door.ring c.py:leaf",
  ]);
});

test("in an import graph the focus is a file, or a symbol's file", async () => {
  for (const focus of ["c.py", "leaf"])
    expect(await edges({ graph_type: "imports", focus, depth: 1 })).toEqual(["b.py c.py"]);
});

test("a symbol without edges is told from an unknown one", async () => {
  expect((await graph({ focus: "alone" })).answer).toMatchObject({ nodes: [{ id: "b.py:alone" }], edges: [] });
  await expect(graph({ focus: "lea" })).rejects.toThrow('No symbol or file is named "lea". Did you mean leaf?');
});

test("possible edges come on request, and are mentioned otherwise", async () => {
  expect((await graph({})).answer.notes).toEqual([expect.stringContaining("1 call with only possible targets")]);
  const { answer } = await graph({ possible: true });
  expect(answer.edges.filter(({ confidence }) => confidence === "possible")).toMatchObject([{ from: "b.py:guess" }]);
});

test("a file as the directory gives the edges that start in it", async () => {
  expect(await edges({ directory: "b.py" })).toEqual(["b.py:Door.ring c.py:leaf"]);
});

test("a cut graph is valid JSON with its most connected nodes and no loose edge", async () => {
  const callers = Array.from({ length: 300 }, (_, index) => `def f${index}(): hub()\n`).join("");
  const { text } = await graph({ maxTokens: 600 }, makeProject({ "a.py": `${callers}def hub(): pass\n` }));
  expect(estimateTokens(text)).toBeLessThanOrEqual(600);
  const { nodes, edges, notes } = JSON.parse(text);
  expect(nodes[0].name).toBe("hub");
  expect(edges.map(({ from }) => from)).toEqual(nodes.slice(1).map(({ id }) => id));
  const file = /of 301 nodes.* Everything is in (.*\.json)$/.exec(notes.at(-1))[1];
  expect(JSON.parse(readFileSync(file, "utf8")).edges).toHaveLength(300);
});

test("diagrams", async () => {
  const args = { graph_type: "imports", focus: "c.py", depth: 1 };
  expect((await graph({ ...args, format: "mermaid" })).text).toBe(
    'flowchart LR\n  n0["c.py"]\n  n1["b.py"]\n  n1 --> n0',
  );
  expect((await graph({ ...args, format: "dot" })).answer.diagram).toContain('n1 [label="b.py"];\n  n1 -> n0;\n}');
});

test("names from the source stay text in diagrams", () => {
  const name = '"]\n<b>&amp;`__x__`\\';
  const odd = { type: "imports", nodes: [{ id: name, type: "file", name }], edges: [], metadata: {} };
  expect(toMermaid(odd, ["%%{init}%%\nx"]).split("\n")).toEqual([
    "flowchart LR",
    '  n0["#34;#93; #60;b#62;#38;amp#59;#96;#95;#95;x#95;#95;#96;#92;"]',
    "%% %% {init}%% x",
  ]);
  expect(toDot(odd)).toContain('n0 [label="\\"] <b>&amp;amp;`__x__`\\\\"];');
});
