// From nothing, whole process: our call graph beside codegraph's index, and our index beside one parse by ast-grep.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { copyOf, corpusNamed, scratchFolder } from "../lib/corpora.mjs";
import { geometricMean, run, runWithMemory, sideBySide, sum } from "../lib/measure.mjs";
import { astGrep, canopy, codegraph } from "../lib/programs.mjs";
import { megabytes, milliseconds, table, times } from "../lib/report.mjs";

const HEADLINE = ["python-django", "js-webpack", "ruby-activerecord", "ts-effect"];

/** It has no literal for ast-grep to skip files by, and next to nothing matches it. */
const PARSE_EVERYTHING = "[[$A, $A, $A, $A, $A]]";
const UNKNOWN_TO_AST_GREP = ["proto", "scss", "svelte", "vue"];

function fromNothing(...args) {
  const cache = scratchFolder();
  const result = runWithMemory(canopy(...args), { cache });
  rmSync(cache, { recursive: true });
  return result;
}

const linesIn = (root) =>
  sum(
    JSON.parse(run(canopy("files", root, "--json"), { cache: scratchFolder() }).text).results.map(
      ({ lines }) => lines ?? 0,
    ),
  );

export async function graph({ runs, corpora }) {
  const columns = ["Corpus", "Lines", "canopy graph calls", "codegraph index", "Faster", "Share of memory"];
  const row = table("Cold call graph", columns);
  const ratios = new Map();
  for (const name of corpora) {
    const tree = copyOf(name);
    const lines = linesIn(tree);
    // `index` rebuilds from nothing, but only in a project that `init` has set up.
    const theirTree = copyOf(name);
    run(codegraph("init", theirTree));
    const { ours, theirs } = await sideBySide(runs, {
      ours: () => fromNothing("graph", "calls", tree, "--json"),
      theirs: () => runWithMemory(codegraph("index", theirTree)),
    });
    rmSync(join(theirTree, ".codegraph"), { recursive: true });
    const cost = (result) => `${milliseconds(result.ms)}, ${megabytes(result.megabytes)}`;
    ratios.set(name, theirs.ms / ours.ms);
    row(name, lines, cost(ours), cost(theirs), times(ratios.get(name)), (ours.megabytes / theirs.megabytes).toFixed(2));
  }
  if (!HEADLINE.every((name) => ratios.has(name))) return;
  console.log(
    `\nGeometric mean of ${HEADLINE.join(", ")}: ${times(geometricMean(HEADLINE.map((name) => ratios.get(name))))}`,
  );
}

export async function index({ runs, corpora }) {
  const row = table("Cold index", ["Corpus", "canopy index", "ast-grep, one parse", "Our time over its"]);
  for (const name of corpora) {
    const { root, language } = corpusNamed(name);
    if (UNKNOWN_TO_AST_GREP.includes(language)) continue;
    const { ours, theirs } = await sideBySide(runs, {
      ours: () => fromNothing("index", root),
      theirs: () => runWithMemory(astGrep("run", "--lang", language, "--pattern", PARSE_EVERYTHING, root)),
    });
    const cost = (result) => `${milliseconds(result.ms)}, ${megabytes(result.megabytes)}`;
    row(name, cost(ours), cost(theirs), times(ours.ms / theirs.ms));
  }
}
