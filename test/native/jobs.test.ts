import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createCancelFlag, requestCancel } from "../../src/cancel.ts";
import { CancelledError } from "../../src/errors.ts";
import { addon } from "../../src/native/addon.ts";
import { extractFiles } from "../../src/native/extract.ts";
import { packageRoot } from "../../src/package-root.ts";
import { makeProject } from "../support/project.ts";

const root = makeProject({ "big.py": "def f(a):\n    return g(a, [1, 2])\n".repeat(200_000), "small.py": "x = 1\n" });
const options = { language: "python", grammar: "python", facts: "", queries: ["(identifier) @name"] };

test("cancelling stops the work within a file and leaves the engine usable", async () => {
  const plan = addon().createPlan(options);
  const cancel = createCancelFlag();
  const statuses = [];
  const settings = { maxFileSize: 1e8, onSlab: (_, slab) => statuses.push(slab.status) };
  const job = extractFiles(Array(1000).fill({ path: join(root, "big.py"), plan }), { ...settings, cancel });
  await sleep(100);
  const before = process.cpuUsage();
  requestCancel(cancel);
  await expect(job).rejects.toThrow(CancelledError);
  // Processor time, which other programs do not stretch. Finishing one of these files takes over a second.
  // Under a sanitizer, freeing what was parsed takes that long too.
  if (!process.env.PI_CANOPY_PREBUILD) expect(process.cpuUsage(before).user / 1000).toBeLessThan(400);
  expect(statuses).toEqual([]);

  await extractFiles([{ path: join(root, "small.py"), plan }], settings);
  expect(statuses).toEqual(["parsed"]);
});

test("a worker that is terminated mid-job takes its threads with it", () => {
  const setUp = `
    const addon = require("node-gyp-build")(process.cwd());
    const plan = addon.createPlan(${JSON.stringify(options)});`;
  const worker = `${setUp}
    const paths = Array(1000).fill(${JSON.stringify(join(root, "big.py"))});
    addon.extractFiles(paths, paths.map(() => plan), 1e8, new Int32Array(new SharedArrayBuffer(4)), () => {});
    require("node:worker_threads").parentPort.postMessage("started");`;
  const main = `${setUp}
    const worker = new (require("node:worker_threads").Worker)(${JSON.stringify(worker)}, { eval: true });
    worker.on("message", () => setTimeout(async () => {
      await worker.terminate();
      console.log(addon.extractText(plan, Buffer.from("x = 1")).byteLength > 0);
    }, 100));`;
  const run = spawnSync(process.execPath, ["-e", main], { cwd: packageRoot, encoding: "utf8", timeout: 30_000 });
  expect(run).toMatchObject({ status: 0, stdout: "true\n", stderr: "" });
}, 40_000);
