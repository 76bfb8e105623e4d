// The Linux kernel: indexing beside a tenth of it, and then callers beside ripgrep. It takes minutes and 4 GB of disk.
//   npm run bench:kernel [-- FOLDER]     without a folder, Debian's linux-source-6.1
import { copyFileSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { keptFolder, scratchFolder } from "./lib/corpora.mjs";
import { run, runWithMemory, sideBySide, sum } from "./lib/measure.mjs";
import { canopy, ripgrep } from "./lib/programs.mjs";
import { megabytes, milliseconds, table, times } from "./lib/report.mjs";
import { withEngine } from "./lib/running-engine.mjs";

const PACKAGE = "linux-source-6.1";
const FUNCTIONS = ["tcp_sendmsg", "vfs_read", "register_netdevice"];

function unpack(run, scratch) {
  run("apt-get", "download", PACKAGE);
  run(
    "dpkg-deb",
    "-x",
    readdirSync(scratch).find((name) => name.endsWith(".deb")),
    "package",
  );
  run("tar", "xf", `package/usr/src/${PACKAGE}.tar.xz`, "-C", "out", "--strip-components=1");
}
const kernel = process.argv[2] ?? keptFolder(PACKAGE, unpack);

const entries = readdirSync(kernel, { recursive: true, withFileTypes: true });
const sources = entries
  .filter((entry) => entry.isFile() && /\.[ch]$/.test(entry.name))
  .map((entry) => join(entry.parentPath, entry.name))
  .sort();
const sample = sources.filter((_, index) => index % 10 === 0);
const tenth = scratchFolder();
for (const path of sample) {
  mkdirSync(dirname(join(tenth, relative(kernel, path))), { recursive: true });
  copyFileSync(path, join(tenth, relative(kernel, path)));
}

const indexRow = table("Indexing the kernel", ["Tree", "C files", "C source read", "Time", "Per MB", "Peak memory"]);
function index(label, root, paths) {
  const cache = scratchFolder();
  const size = sum(paths.map((path) => statSync(path).size / 2 ** 20).filter((each) => each <= 2));
  const result = runWithMemory(canopy("index", root), { cache });
  indexRow(
    label,
    paths.length,
    megabytes(size),
    milliseconds(result.ms),
    milliseconds(result.ms / size),
    megabytes(result.megabytes),
  );
  return cache;
}
index("Every tenth file", tenth, sample);
const cache = index("All", kernel, sources);

const row = table("Callers in the kernel", ["Function", "rg -nw", "Running engine", "Fresh process"]);
await withEngine(kernel, cache, async (call) => {
  for (const name of FUNCTIONS) {
    const { rg, warm, command } = await sideBySide(5, {
      rg: () => run(ripgrep("-nw", name, "."), { cwd: kernel }),
      warm: () => call("code_refs", { targets: [name], relation: "callers" }),
      command: () => run(canopy("callers", name), { cwd: kernel, cache }),
    });
    row(name, milliseconds(rg.ms), ...[warm, command].map(({ ms }) => `${milliseconds(ms)} (${times(rg.ms / ms)})`));
  }
});
