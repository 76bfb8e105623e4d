import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { ToolContext } from "../../src/tools/framework/context.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { makeProject, makeRepository } from "../support/project.ts";

const files = { "app/main.py": "", "app/sub/x.py": "", "lib/util.py": "", "@scope/a.js": "" };
const repository = makeRepository(files);
const plain = makeProject(files);

function open(path, cwd, audience = "model", root = undefined) {
  const target = new ToolContext({ cwd, audience, root }, (at) => new Workspace(at)).open(path);
  return {
    root: target.workspace.root,
    scope: target.scope,
    shown: ["app/main.py", "lib/util.py"].map(target.display),
  };
}

test("the workspace is the root given, else the work tree, else the folder given or the working directory", () => {
  expect(open("app/sub", repository, "shell", "app")).toMatchObject({ root: join(repository, "app"), scope: "sub" });
  expect(open(join(repository, "app"), plain)).toMatchObject({ root: repository, scope: "app" });
  expect(open(undefined, join(repository, "app"))).toMatchObject({ root: repository, scope: "" });
  expect(open("app", plain)).toMatchObject({ root: join(plain, "app"), scope: "" });
  expect(open("app/main.py", plain)).toMatchObject({ root: plain, scope: "app/main.py" });
  expect(open("../lib/util.py", join(plain, "app"))).toMatchObject({ root: join(plain, "lib"), scope: "util.py" });
});

test("a model's paths start at the working directory", () => {
  expect(open("app", repository).shown).toEqual(["app/main.py", "lib/util.py"]);
  expect(open("sub", join(repository, "app")).shown).toEqual(["main.py", "../lib/util.py"]);
  expect(open("app", plain).shown[0]).toBe("app/app/main.py");
  expect(open(repository, plain).shown[0]).toBe(join(repository, "app/main.py"));
});

test("a shell's paths start at the folder given, else at the workspace", () => {
  expect(open("app", repository, "shell").shown).toEqual(["main.py", "../lib/util.py"]);
  expect(open("main.py", join(repository, "app"), "shell").shown).toEqual(["app/main.py", "lib/util.py"]);
});

test("a shell may pass back a path that it was shown, from anywhere", () => {
  expect(open("lib/util.py", join(repository, "app"), "shell").scope).toBe("lib/util.py");
  expect(open("lib/util.py", plain, "shell", repository)).toMatchObject({ root: repository, scope: "lib/util.py" });
});

test("a leading @ is dropped unless it is part of the name", () => {
  expect([open("@app", repository).scope, open("@scope", repository).scope]).toEqual(["app", "@scope"]);
});

test("says which path is missing or outside the root", () => {
  const root = makeProject();
  symlinkSync(plain, join(root, "out"));
  expect(() => open("nowhere", plain)).toThrow("Cannot open nowhere: no such file or folder.");
  expect(() => open("out/app", root, "model", root)).toThrow("is outside the root");
  expect(() => open(".", plain, "shell", "app/main.py")).toThrow("must be a folder");
});
