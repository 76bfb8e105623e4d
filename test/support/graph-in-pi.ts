import { runInPi } from "./pi.ts";
import { makeProject } from "./project.ts";

export const smallProject = () =>
  makeProject({
    "horn.py": "class Horn:\n    def ring(self):\n        pass\n",
    "door.py": "from horn import Horn\n\nclass Door(Horn):\n    def knock(self):\n        self.ring()\n",
  });

export const edgesOf = (graph: string) => JSON.parse(graph).edges.map(({ from, to }) => `${from} -> ${to}`);

export const graphCall = (type: string) => ["tree_sitter_graph", { directory: ".", graph_type: type }];

/** The product's main job: the three graphs of a small project, as a model in Pi gets them. */
export async function expectGraphsInPi(options = {}) {
  const steps = ["calls", "imports", "inheritance"].map((type) => ({ calls: [graphCall(type)] }));
  const run = await runInPi(steps, { cwd: smallProject(), ...options });
  const results = run.steps.map((step) => step.results[0]);
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  expect(results.map(({ text }) => edgesOf(text))).toEqual([
    ["door.py:Door.knock -> horn.py:Horn.ring"],
    ["door.py -> horn.py"],
    ["door.py:Door -> horn.py:Horn"],
  ]);
  expect(run.stderr).toBe("");
}
