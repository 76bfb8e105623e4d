import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { canopy } from "../support/canopy.ts";
import { edgesOf, smallProject } from "../support/graph-in-pi.ts";
import { git, makeProject, makeRepository } from "../support/project.ts";

const clients = [];
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

async function connect(...args) {
  const client = new Client({ name: "test", version: "1" });
  clients.push(client);
  const command = [join(packageRoot, "dist/cli.js"), "mcp", ...args];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: command, env: { ...process.env, PI_OFFLINE: "1" } }),
  );
  async function call(name, args, options?) {
    const { content, isError } = await client.callTool({ name, arguments: args }, options);
    return { text: content[0].text, isError };
  }
  return { client, call };
}

test("it is read-only unless asked, and answers as in Pi", async () => {
  const root = smallProject();
  const { client, call } = await connect(root);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["code_refs", "tree_sitter_graph", "read"]));
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  expect(client.getInstructions()).toContain("code_refs");

  const graph = await call("tree_sitter_graph", { graph_type: "calls" });
  expect(edgesOf(graph.text)).toEqual(["door.py:Door.knock -> horn.py:Horn.ring"]);
  expect(await call("code_refs", { targets: 7, relation: "up" })).toEqual({
    isError: true,
    text: expect.stringMatching(/Invalid arguments for code_refs: .*callers/),
  });
  expect(await call("write", { path: "new.py", content: "" })).toEqual({
    isError: true,
    text: expect.stringContaining("--write"),
  });
  for (const name of ["rename", "status", "(callers)"])
    expect((await call(name, {})).text).toBe(`There is no tool named ${name}.`);
  expect(existsSync(join(root, "new.py"))).toBe(false);
});

test("with --write, an anchor that was read can be edited", async () => {
  const root = smallProject();
  const { client, call } = await connect(root, "--write");
  const changing = (await client.listTools()).tools.filter(({ annotations }) => annotations.destructiveHint);
  expect(changing.map(({ name }) => name).sort()).toEqual(["edit", "write"]);
  const [anchor] = /^2:\w+/m.exec((await call("read", { path: "horn.py" })).text);
  const { text } = await call("edit", {
    path: "horn.py",
    edits: [{ set_line: { anchor, new_text: "    def toot(self):" } }],
  });
  expect(readFileSync(join(root, "horn.py"), "utf8")).toContain("def toot");
  expect(text).toContain("door.py");
});

test("no tool reaches outside the root, by path, link or the repository around it", async () => {
  const outer = makeRepository({ "other.py": "def hidden_word(): pass\n", "inner/a.py": "def shown(): pass\n" });
  const root = join(outer, "inner");
  symlinkSync(outer, join(root, "link"));
  symlinkSync(join(outer, "missing.py"), join(root, "dangling.py"));
  git(outer, "mv", "other.py", "moved.py");
  const { call } = await connect(root, "--write");
  const answers = [];
  for (const path of ["../moved.py", join(outer, "moved.py"), "link/moved.py"]) {
    const calls = {
      read: { path },
      edit: { path, edits: [{ replace: { old_text: "pass", new_text: "return" } }] },
      write: { path, content: "" },
      grep: { path, pattern: "def" },
      find: { path: join(path, ".."), pattern: "*" },
      ls: { path: join(path, "..") },
      ast_search: { path, pattern: "pass", lang: "python" },
      code_show: { targets: [path] },
      code_map: { view: "outline", paths: [path] },
      code_refs: { targets: [`${path}:hidden_word`] },
      tree_sitter_query: { file: path, query: "functions" },
    };
    for (const [name, args] of Object.entries(calls)) answers.push({ name, path, ...(await call(name, args)) });
  }
  answers.push(await call("write", { path: "dangling.py", content: "" }));
  expect(answers.filter(({ isError, text }) => !isError || text.includes("def hidden_word"))).toEqual([]);
  for (const [name, args] of [
    ["code_review", {}],
    ["search_codebase", { query: "hidden" }],
    ["grep", { pattern: "def" }],
  ]) {
    expect((await call(name, args)).text).not.toMatch(/hidden_word|moved\.py/);
  }
  expect(readFileSync(join(outer, "moved.py"), "utf8")).toBe("def hidden_word(): pass\n");
  expect(existsSync(join(outer, "missing.py"))).toBe(false);
});

test("it reports progress, and serves on after a cancellation", async () => {
  const source = "def f(a):\n    return [g(b) for b in a]\n".repeat(400);
  const root = makeProject(Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`m${index}.py`, source])));
  const { call } = await connect(root);
  const [controller, messages] = [new AbortController(), []];
  const onprogress = ({ message }) => (messages.push(message), controller.abort());
  await expect(
    call("tree_sitter_graph", { graph_type: "calls" }, { signal: controller.signal, onprogress }),
  ).rejects.toThrow();
  expect(messages[0]).toMatch(/\d+ of 200 files/);
  expect(JSON.parse((await call("tree_sitter_graph", { graph_type: "imports" })).text).metadata.totalFiles).toBe(200);
});

test("it ends with its input, and names a root that is missing", () => {
  expect(canopy(["mcp", makeProject()], { input: "" })).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(canopy(["mcp", "nowhere"], { input: "" })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("nowhere"),
  });
});
