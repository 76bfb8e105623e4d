import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { smallProject } from "../support/graph-in-pi.ts";
import { makeProject } from "../support/project.ts";

const program = (root) => `
  import { type Site, openWorkspace } from "pi-canopy";

  const workspace = openWorkspace(${JSON.stringify(root)});
  const where = ({ file, line }: { file: string; line: number }) => file + ":" + line;
  const callers: Site[] = (await workspace.related("callers", "Horn.ring")).results;
  const failure = (error: Error) => error.message;
  console.log(JSON.stringify([
    (await workspace.graph("imports")).edges.map(({ from, to }) => [from, to]),
    callers.map((site) => [where(site), site.enclosing, site.confidence, site.depth, site.test, site.text]),
    (await workspace.search("knock", { mode: "symbol", limit: 1 })).results.map(where),
    (await workspace.outline("horn.py")).results.map(where),
    (await workspace.show("Horn.ring")).results[0].text,
    (await workspace.call("code_map", { view: "files" })).total,
    await workspace.related("callers", "rung").catch(failure),
    // @ts-expect-error
    await workspace.graph("friends").catch(failure),
    await workspace.graph("calls", { signal: AbortSignal.abort() }).catch(failure),
  ]));
`;

test("a TypeScript project checks, runs, and ends without closing the workspace", () => {
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: [] };
  const cwd = makeProject({
    "package.json": '{ "type": "module" }',
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["main.ts"] }),
    "main.ts": program(smallProject()),
  });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(packageRoot, join(cwd, "node_modules/pi-canopy"));
  const node = (script) =>
    spawnSync(process.execPath, [script], { cwd, encoding: "utf8", env: process.env, timeout: 50_000 });

  expect(node(join(packageRoot, "node_modules/typescript/bin/tsc"))).toMatchObject({ status: 0, stdout: "" });
  const { status, stdout, stderr } = node("main.js");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(JSON.parse(stdout)).toEqual([
    [["door.py", "horn.py"]],
    [["door.py:5", "Door.knock", "resolved", 1, false, expect.stringContaining("self.ring()")]],
    ["door.py:4"],
    ["horn.py:1", "horn.py:2"],
    "    def ring(self):\n        pass",
    2,
    expect.stringMatching(/"rung" not found.*ring/),
    expect.stringContaining("calls, imports, inheritance"),
    "Cancelled.",
  ]);
});
