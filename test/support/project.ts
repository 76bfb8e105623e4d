import { afterAll } from "@jest/globals";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function writeFiles(root: string, files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** A temporary folder that holds `files`, removed when the test file ends. */
export function makeProject(files: Record<string, string | Uint8Array> = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "canopy-test-")));
  folders.push(root);
  writeFiles(root, files);
  return root;
}

export function git(cwd: string, ...args: string[]) {
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  return execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** Like `makeProject`, with whatever git does not ignore committed. */
export function makeRepository(files: Record<string, string | Uint8Array> = {}) {
  const root = makeProject(files);
  git(root, "init", "-b", "main");
  git(root, "add", ".");
  git(root, "commit", "--allow-empty", "-m", "Start");
  return root;
}
