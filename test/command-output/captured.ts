import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";

export const capturedFolder = join(packageRoot, "test/command-output/fixtures");

/** A real program's run: `$ command`, its output, and `exit N`. Only paths and hosts were replaced. */
export function captured(name: string) {
  const [, command, output, status] = /^\$ (.*)\n([^]*)exit (\d+)\n$/.exec(
    readFileSync(join(capturedFolder, `${name}.txt`), "utf8"),
  );
  return { command, output, status: Number(status) };
}
