// Regenerates the parse tables of the grammars in native/grammars, or with --check verifies them.
// Usage: node scripts/grammars.mjs [--check] [name...]
import { execFile } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { packageFolder, projectRoot } from "./lib/paths.mjs";

/** Another version writes other bytes, so the check would fail. */
const CLI_VERSION = "0.26.7";
const ABI = "15";

// npm puts tree-sitter-cli's launcher first on PATH, but its binary is a download that our install skips.
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.includes("node_modules/.bin"))
  .join(delimiter);
const treeSitter = (args, cwd) => promisify(execFile)("tree-sitter", args, { cwd, env: { ...process.env, PATH } });

const grammarsFolder = join(projectRoot, "native/grammars");
const upstreams = JSON.parse(readFileSync(join(grammarsFolder, "grammars.json"), "utf8"));
const extended = readdirSync(grammarsFolder).filter((name) => existsSync(join(grammarsFolder, name, "grammar.js")));

async function requireCli() {
  const found = await treeSitter(["--version"]).then(
    ({ stdout }) => stdout.split(/\s+/)[1],
    () => "none that runs",
  );
  if (found !== CLI_VERSION) {
    throw new Error(`Needs tree-sitter ${CLI_VERSION} on PATH and found ${found}. See docs/grammars.md.`);
  }
}

async function generate(name) {
  const folder = mkdtempSync(join(tmpdir(), `grammar-${name}-`));
  try {
    // Without this manifest the CLI falls back to an older ABI, which has no reserved words.
    const manifest = { grammars: [{ name, scope: `source.${name}` }], metadata: { version: "0.0.0" } };
    writeFileSync(join(folder, "tree-sitter.json"), JSON.stringify(manifest));
    const grammar = join(grammarsFolder, name, "grammar.js");
    await treeSitter(["generate", "--abi", ABI, "--js-runtime", process.execPath, "--output", "src", grammar], folder);
    return readFileSync(join(folder, "src/parser.c"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const compress = (tables) =>
  brotliCompressSync(tables, { params: { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 } });

async function update(name, checkOnly) {
  const path = join(grammarsFolder, name, "parser.c.br");
  const tables = await generate(name);
  const isCurrent = existsSync(path) && brotliDecompressSync(readFileSync(path)).equals(tables);
  if (isCurrent) {
    console.log(`${name}: current`);
  } else if (checkOnly) {
    console.error(`${name}: out of date; run \`npm run grammars -- ${name}\``);
    process.exitCode = 1;
  } else {
    writeFileSync(path, compress(tables));
    const base = upstreams[name].package;
    if (base) copyFileSync(join(packageFolder(base), "LICENSE"), join(grammarsFolder, name, "LICENSE"));
    console.log(`${name}: written`);
  }
}

async function main() {
  const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
  const unknown = positionals.find((name) => !extended.includes(name));
  if (unknown) throw new Error(`No extended grammar is called ${unknown}. There are: ${extended.join(", ")}.`);
  await requireCli();

  const waiting = positionals.length > 0 ? positionals : [...extended];
  const work = async () => {
    while (waiting.length > 0) await update(waiting.shift(), values.check);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
