// Node's compile cache is made before a file runs, so it lacks every function that V8 compiles on first call: a fifth of
// a short command's time. This one is made afterwards.
import { lstatSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Script } from "node:vm";

const user = process.getuid?.();
const folder = join(tmpdir(), `canopy-code-${user ?? "cache"}`);

/** What is in it gets run, so nobody else may be able to write there. Windows gives each user a temporary folder. */
function isPrivate(): boolean {
  const stats = lstatSync(folder);
  return stats.isDirectory() && (user === undefined || (stats.uid === user && (stats.mode & 0o077) === 0));
}

function read(file: string, stamp: Buffer): Buffer | undefined {
  try {
    const content = isPrivate() ? readFileSync(file) : undefined;
    return content?.subarray(0, stamp.length).equals(stamp) ? content.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function save(file: string, stamp: Buffer, script: Script): void {
  const partial = `${file}.${process.pid}`;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!isPrivate()) return;
    try {
      // V8 does not check the bytes, so they are on the disk before they get their name.
      writeFileSync(partial, Buffer.concat([stamp, script.createCachedData()]), { flush: true });
      renameSync(partial, file);
    } finally {
      rmSync(partial, { force: true });
    }
  } catch {
    // It only saves time.
  }
}

/** Runs a CommonJS bundle with the code that the first successful run of that `name` compiled. */
export function runWithCodeCache(bundle: string, name: string): void {
  const isOn = !process.env.NODE_DISABLE_COMPILE_CACHE;
  const file = join(folder, `${process.version}-${name}`);
  // V8 tells one source from another only by its length.
  const { ino, size, ctimeMs } = statSync(bundle);
  const stamp = Buffer.from(new Float64Array([ino, size, ctimeMs]).buffer);
  const cachedData = isOn ? read(file, stamp) : undefined;
  const source = `(function (module, require, __filename) {${readFileSync(bundle, "utf8")}\n})`;
  const script = new Script(source, { filename: bundle, cachedData });
  if (isOn && (!cachedData || script.cachedDataRejected)) {
    process.on("exit", (status) => status === 0 && save(file, stamp, script));
  }
  const run = script.runInThisContext() as (module: object, require: NodeJS.Require, filename: string) => void;
  run({ exports: {} }, createRequire(bundle), bundle);
}
