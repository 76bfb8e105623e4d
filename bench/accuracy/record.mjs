// Records the truth of a PHP or C# corpus by running its oracle.
//   node bench/accuracy/record.mjs CORPUS...
// PHP needs Debian's php-cli and php-parser, and the corpus's package for its dependencies. C# needs a .NET SDK in DOTNET_ROOT.
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { corpusNamed, scratchFolder } from "../lib/corpora.mjs";

const oracles = join(import.meta.dirname, "oracles");
const run = (program, ...args) =>
  execFileSync(program, args, { maxBuffer: 2 ** 30, stdio: ["ignore", "pipe", "inherit"] });
const newestIn = (folder) => join(folder, readdirSync(folder).sort().at(-1));

/** Compiles against the SDK's own copy of Roslyn, so that no package is needed. */
function roslyn({ root }) {
  const home = process.env.DOTNET_ROOT;
  const compiler = join(newestIn(join(home, "sdk")), "Roslyn/bincore");
  const standard = newestIn(join(newestIn(join(home, "packs/Microsoft.NETCore.App.Ref")), "ref"));
  const out = scratchFolder();
  const own = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
  for (const name of own) copyFileSync(join(compiler, name), join(out, name));
  copyFileSync(join(compiler, "csc.runtimeconfig.json"), join(out, "oracle.runtimeconfig.json"));
  const libraries = [
    ...own.map((name) => join(out, name)),
    ...readdirSync(standard).map((name) => join(standard, name)),
  ];
  const references = libraries.filter((path) => path.endsWith(".dll")).map((path) => `-r:${path}`);
  const dotnet = (...args) => run(join(home, "dotnet"), ...args);
  dotnet(join(compiler, "csc.dll"), `-out:${join(out, "oracle.dll")}`, ...references, join(oracles, "Roslyn.cs"));
  return dotnet(join(out, "oracle.dll"), root, standard);
}

const ORACLES = {
  csharp: roslyn,
  php: ({ root }) => run("php", "-d", "memory_limit=-1", join(oracles, "reflection.php"), root),
};

for (const name of process.argv.slice(2)) {
  const corpus = corpusNamed(name);
  writeFileSync(join(import.meta.dirname, "truth", `${name}.json.gz`), gzipSync(ORACLES[corpus.language](corpus)));
}
