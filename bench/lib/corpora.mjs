// Pinned code bases from npm, Debian and Maven, unpacked outside the project. Debian's need one earlier `apt-get update`.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

const home = process.env.CORPUS_DIR ?? join(tmpdir(), "canopy-corpora");
const specs = join(import.meta.dirname, "../corpora");

/** Fills a folder of the corpora's home once. `fill` works in a scratch folder, and what it leaves in `out` is kept. */
export function keptFolder(name, fill) {
  const folder = join(home, name.replace(/[^\w.-]+/g, "_"));
  if (existsSync(folder)) return folder;
  mkdirSync(home, { recursive: true });
  const scratch = mkdtempSync(join(home, "partial-"));
  try {
    mkdirSync(join(scratch, "out"));
    const run = (program, ...args) => execFileSync(program, args, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
    fill(run, scratch);
    renameSync(join(scratch, "out"), folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return folder;
}

/** The upstream tarball of a source package. Its lists go to the scratch folder, as the system's hold only binaries. */
function fetchDebianSource(run, scratch, name) {
  const format = ["--format", "deb-src $(REPO_URI) $(RELEASE) main", "Origin: Debian", "Label: Debian"];
  writeFileSync(
    join(scratch, "sources.list"),
    [...new Set(run("apt-get", "indextargets", ...format).split("\n"))].join("\n"),
  );
  mkdirSync(join(scratch, "lists/partial"), { recursive: true });
  const settings = {
    "Etc::sourcelist": "sources.list",
    "Etc::sourceparts": "none",
    "State::lists": "lists",
    Cache: ".",
  };
  const options = Object.entries(settings).map(([key, path]) => `-oDir::${key}=${join(scratch, path)}`);
  run("apt-get", ...options, "update");
  run("apt-get", ...options, "source", "--download-only", name);
  const tarball = readdirSync(scratch).find((file) => /\.orig\.tar\.\w+$/.test(file));
  run("tar", "xf", tarball, "-C", "out", "--strip-components=1");
}

/** Unpacks a spec's source if need be, and gives the folder to analyse. */
export function corpusRoot({ source: { npm, maven, deb, debSource, version, unzip }, root }) {
  const folder = keptFolder(npm ?? maven ?? `${deb ?? debSource}@${version}`, (run, scratch) => {
    const archive = () => readdirSync(scratch).find((name) => name !== "out");
    if (npm) {
      run("npm", "pack", npm);
      run("tar", "xzf", archive(), "-C", "out", "--strip-components=1");
    } else if (maven) {
      run("mvn", "-q", "-B", "dependency:copy", `-Dartifact=${maven}:jar:sources`, `-DoutputDirectory=${scratch}`);
      run("python3", "-m", "zipfile", "-e", archive(), "out");
    } else if (debSource) {
      fetchDebianSource(run, scratch, debSource);
    } else {
      // Debian drops a superseded version, and its successor then stands in.
      const isServed = run("apt-cache", "madison", deb).includes(` ${version} `);
      run("apt-get", "download", isServed ? `${deb}=${version}` : deb);
      run("dpkg-deb", "-x", archive(), "out");
    }
    if (unzip) run("python3", "-m", "zipfile", "-e", join("out", unzip), "out/unzipped");
  });
  return join(folder, root);
}

export const corpusNames = () => readdirSync(specs).map((file) => basename(file, ".json"));

export function corpusNamed(name) {
  const spec = JSON.parse(readFileSync(join(specs, `${name}.json`), "utf8"));
  return { ...spec, root: corpusRoot(spec) };
}

/** A copy of some corpora to change or to index in place; several go into one folder each. Removed at exit. */
export function copyOf(...names) {
  const folder = scratchFolder();
  for (const name of names) {
    cpSync(corpusNamed(name).root, names.length > 1 ? join(folder, name) : folder, { recursive: true });
  }
  return folder;
}

let scratchHome;

export function scratchFolder() {
  if (!scratchHome) {
    scratchHome = mkdtempSync(join(tmpdir(), "canopy-bench-"));
    process.on("exit", () => rmSync(scratchHome, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratchHome, "tree-"));
}
