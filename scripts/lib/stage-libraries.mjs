// Gathers the third-party sources (tree-sitter's runtime, the grammars, RE2) for native/libraries/binding.gyp.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { packageFolder, projectRoot } from "./paths.mjs";

export const librariesFolder = join(projectRoot, "native/libraries");
const stage = join(librariesFolder, "staged");
const grammarsFolder = join(projectRoot, "native/grammars");

/** Leaves an unchanged file alone, so that make does not compile it again. */
function stageFile(name, content) {
  const path = join(stage, name);
  if (!existsSync(path) || !readFileSync(path).equals(Buffer.from(content))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  return `staged/${name}`;
}

function stageFolder(name, folder, pattern, amend = (content) => content) {
  return readdirSync(folder, { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => pattern.test(file))
    .map((file) => stageFile(`${name}/${file}`, amend(readFileSync(join(folder, file)))));
}

// Several scanners write a few bytes past the 1,024 that they are told of, so the runtime's own buffer is larger.
const withSpareRoom = (source) =>
  source.toString().replace(/(?<=#define TREE_SITTER_SERIALIZATION_BUFFER_SIZE )1024/, "2048");

// Large generated parsers switch optimisation off to compile sooner, which slows their lexers.
const keepOptimisation = (parser) => parser.toString().replace(/^#pragma (GCC |clang )?optimize.*$/gm, "");

/** `mend` has the replacement of each piece of text, for faults that no wrapper can reach. */
const mended = (path, mend) =>
  Object.entries(mend).reduce(
    (source, [fault, cure]) => {
      if (!source.includes(fault)) throw new Error(`${path} no longer holds "${fault}".`);
      return source.replace(fault, cure);
    },
    readFileSync(path, "utf8"),
  );

/**
 * A grammar's sources, in its package's layout, with our regenerated tables and scanner in place of upstream's. One with
 * no package is all ours.
 */
function stageGrammar(name, { package: packageName, folder = ".", mend = {} }) {
  const upstream = packageName ? packageFolder(packageName) : join(grammarsFolder, name);
  const sources = `${name}/${folder}/src`;
  const ours = (file) => [join(grammarsFolder, name, file)].find(existsSync);
  const theirs = (file) => [join(upstream, folder, "src", file)].find(existsSync);

  const tables = ours("parser.c.br");
  const parser = tables ? brotliDecompressSync(readFileSync(tables)) : readFileSync(theirs("parser.c"));
  // Whatever a scanner may include.
  stageFolder(
    name,
    upstream,
    /^(?!bindings|node_modules)(?!.*(?:tree_sitter\/parser\.h|(?:parser|scanner)\.c)$).*\.[ch]$/,
  );
  const header = tables
    ? join(packageFolder("tree-sitter"), "vendor/tree-sitter/lib/src/parser.h")
    : theirs("tree_sitter/parser.h");
  stageFile(`${sources}/tree_sitter/parser.h`, readFileSync(header));

  // Our scanner wraps upstream's, which it includes under this name.
  if (ours("scanner.c")) {
    if (theirs("scanner.c")) stageFile(`${sources}/upstream_scanner.c`, mended(theirs("scanner.c"), mend));
    stageFolder(sources, join(grammarsFolder, "common"), /\.h$/);
  }
  const scanner = ours("scanner.c") ?? theirs("scanner.c");
  return [
    stageFile(`${sources}/${name}_parser.c`, keepOptimisation(parser)),
    ...(scanner ? [stageFile(`${sources}/${name}_scanner.c`, readFileSync(scanner))] : []),
  ];
}

function grammarTable(grammars) {
  const names = Object.keys(grammars);
  const row = (name) => `{"${name}", tree_sitter_${name}, ${grammars[name].flattensConditionals === true}}, `;
  return [
    '#include "grammar_table.h"',
    ...names.map((name) => `const TSLanguage *tree_sitter_${name}(void);`),
    `const CanopyGrammar canopy_grammars[] = {${names.map(row).join("")}{0, 0, 0}};`,
    "",
  ].join("\n");
}

/** RE2 and the parts of Abseil that it needs, as the npm package's own build lists them. */
function stageRe2() {
  const re2 = packageFolder("re2");
  stageFolder("re2", join(re2, "vendor"), /\.(h|inc)$/);
  return [...readFileSync(join(re2, "binding.gyp"), "utf8").matchAll(/"vendor\/([^"]+\.cc)"/g)]
    .map(([, file]) => file)
    .filter((file) => process.platform === "win32" || !file.endsWith("_win.cc"))
    .map((file) => stageFile(`re2/${file}`, readFileSync(join(re2, "vendor", file))));
}

/** Covers all that the addon is built from, so that a cache of facts knows whose they are. */
function sourceDigest(grammars) {
  const hash = createHash("sha256");
  const native = join(projectRoot, "native");
  for (const folder of readdirSync(native, { withFileTypes: true }).filter(({ name }) => name !== "libraries")) {
    const files = folder.isDirectory() ? readdirSync(join(native, folder.name), { recursive: true }) : [""];
    const paths = files.map((file) => join(native, folder.name, file)).filter((path) => /\.(cc|[ch]|br)$/.test(path));
    for (const path of paths.sort()) hash.update(readFileSync(path));
  }
  for (const name of ["tree-sitter", ...Object.values(grammars).flatMap((grammar) => grammar.package ?? [])]) {
    hash.update(readFileSync(join(packageFolder(name), "package.json")));
  }
  return hash.digest("hex").slice(0, 16);
}

export function stageLibraries() {
  const grammars = JSON.parse(readFileSync(join(grammarsFolder, "grammars.json"), "utf8"));
  stageFolder("tree-sitter", join(packageFolder("tree-sitter"), "vendor/tree-sitter/lib"), /\.[ch]$/, withSpareRoom);
  const grammarSources = Object.entries(grammars).flatMap(([name, grammar]) => stageGrammar(name, grammar));
  const variables = {
    c_sources: [
      "staged/tree-sitter/src/lib.c",
      stageFile("source_digest.c", `const char *const canopy_source_digest = "${sourceDigest(grammars)}";\n`),
      stageFile("grammar_table.c", grammarTable(grammars)),
      ...grammarSources,
    ],
    re2_sources: stageRe2(),
  };
  stageFile("sources.gypi", JSON.stringify({ variables }, null, 2));
}
