// grep and concept search beside ripgrep, and code patterns beside ast-grep.
import { setTimeout as delay } from "node:timers/promises";
import patterns from "../ast-patterns.json" with { type: "json" };
import { corpusNamed, scratchFolder } from "../lib/corpora.mjs";
import { LARGE_TREES } from "../lib/large-trees.mjs";
import { geometricMean, run, sideBySide } from "../lib/measure.mjs";
import { astGrep, canopy, ripgrep } from "../lib/programs.mjs";
import { milliseconds, table, times } from "../lib/report.mjs";
import { SETTLING_MS, withEngine } from "../lib/running-engine.mjs";

const EXPRESSIONS = ["getLogger", "TODO|FIXME", String.raw`\w+Timeout\(`, String.raw`(?i)not\s+supported`];
const CONCEPTS = ["where is a password hashed", "retry a request after a timeout", "parse a date from text"];

export async function text({ runs }) {
  const row = table("Text and concept search", ["Tree", "Query", "ripgrep", "First call", "Again", "Command"]);
  for (const { name, copy } of LARGE_TREES) {
    const [cwd, cache] = [copy(), scratchFolder()];
    await delay(SETTLING_MS);
    run(canopy("search", "fill the caches", "--mode", "concept"), { cwd, cache });
    await withEngine(cwd, cache, async (call) => {
      const compare = async (label, expression, tool, args, command) => {
        const first = await call(tool, args);
        const { rg, again, fresh } = await sideBySide(runs * 3, {
          rg: () => run(ripgrep("-n", expression, "."), { cwd }),
          again: () => call(tool, args),
          fresh: () => run(canopy(...command), { cwd, cache }),
        });
        const share = ({ ms }) => `${milliseconds(ms)} (${times(ms / rg.ms)})`;
        row(name, label.replaceAll("|", "\\|"), milliseconds(rg.ms), share(first), share(again), share(fresh));
      };
      await call("grep", { pattern: "start the engine" });
      for (const pattern of EXPRESSIONS)
        await compare(`grep \`${pattern}\``, pattern, "grep", { pattern }, ["grep", pattern]);
      await call("search_codebase", { query: ["load the search data"], mode: "concept" });
      for (const query of CONCEPTS) {
        const args = { query: [query], mode: "concept" };
        await compare(`concept "${query}"`, query.split(" ").at(-1), "search_codebase", args, [
          "search",
          query,
          "--mode",
          "concept",
        ]);
      }
    });
  }
  console.log("\nIn brackets: our time over ripgrep's. The index is warm, and the calls are to a running engine.");
}

export async function ast({ runs }) {
  const row = table("Code patterns: how many times as fast as ast-grep (geometric mean)", [
    ...["Corpus", "Patterns", "With the same lines", "Lines only it finds", "Lines only we find"],
    ...["Running engine, parsing", "Running engine, trees kept", "Command"],
  ]);
  const report = (label, results) => {
    const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
    const ratios = ["parsing", "kept", "command"].map((key) => times(geometricMean(results.map((each) => each[key]))));
    const same = results.filter(({ missed, extra }) => missed + extra === 0).length;
    row(label, results.length, same, total("missed"), total("extra"), ...ratios);
  };
  const all = [];
  for (const [corpus, itsPatterns] of Map.groupBy(patterns, ({ corpus }) => corpus)) {
    const results = [];
    for (const { lang, pattern } of itsPatterns)
      results.push(await comparePattern(corpusNamed(corpus).root, lang, pattern, runs));
    report(corpus, results);
    all.push(...results);
  }
  report("All", all);
}

async function comparePattern(cwd, lang, pattern, runs) {
  const cache = scratchFolder();
  const theirCommand = astGrep("run", "--lang", lang, "--pattern", pattern, ".");
  const ourCommand = canopy("ast", "--lang", lang, "--", pattern);
  const { theirs, command, engine } = await sideBySide(runs, {
    theirs: () => run(theirCommand, { cwd }),
    command: () => run(ourCommand, { cwd, cache }),
    // The trees are kept by the process, so each round has one of its own.
    engine: () => JSON.parse(run([process.execPath, timerOfPattern, cwd, lang, pattern], { cache }).text),
  });
  const theirLines = JSON.parse(run([...theirCommand, "--json"], { cwd }).text).map(
    ({ file, range }) => `${file.replace(/^\.\//, "")}:${range.start.line + 1}`,
  );
  // ast-grep takes every .h file for C.
  const ourRows = JSON.parse(run(canopy("--json", ...ourCommand.slice(2)), { cwd, cache }).text).results;
  const ourLines = ourRows
    .filter(({ file }) => lang !== "cpp" || !file.endsWith(".h"))
    .map(({ file, line }) => `${file}:${line}`);
  const onlyIn = (a, b) => new Set(a).difference(new Set(b)).size;
  return {
    missed: onlyIn(theirLines, ourLines),
    extra: onlyIn(ourLines, theirLines),
    parsing: theirs.ms / engine.parsing,
    kept: theirs.ms / engine.kept,
    command: theirs.ms / command.ms,
  };
}

const timerOfPattern = `${import.meta.dirname}/../lib/time-pattern.mjs`;
