// Callers of a symbol in a large tree, freshness check included, beside searching for its name.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { scratchFolder } from "../lib/corpora.mjs";
import { LARGE_TREES } from "../lib/large-trees.mjs";
import { run, sideBySide } from "../lib/measure.mjs";
import { canopy, codegraph, ripgrep } from "../lib/programs.mjs";
import { milliseconds, table, times } from "../lib/report.mjs";
import { SETTLING_MS, withEngine } from "../lib/running-engine.mjs";

export async function callers({ runs }) {
  const row = table("Callers", [
    ...["Tree", "Symbol", "rg -nw", "grep -rnw", "Running engine", "After an edit"],
    ...["canopy callers", "codegraph callers"],
  ]);
  for (const { name, copy, symbols, edited } of LARGE_TREES) {
    const [cwd, theirTree, cache] = [copy(), copy(), scratchFolder()];
    run(codegraph("init", theirTree));
    await delay(SETTLING_MS);
    run(canopy("index", cwd), { cache });
    await withEngine(cwd, cache, async (call) => {
      for (const symbol of symbols) {
        const word = symbol.split(".").at(-1);
        const ask = () => call("code_refs", { targets: [symbol], relation: "callers" });
        const { rg, grep, warm, afterEdit, command, peer } = await sideBySide(runs * 3, {
          afterEdit: () => (appendFileSync(join(cwd, edited), "\n"), ask()),
          rg: () => run(ripgrep("-nw", word, "."), { cwd }),
          grep: () => run(["grep", "-rnw", word, "."], { cwd }),
          command: () => run(canopy("callers", symbol), { cwd, cache }),
          peer: () => run(codegraph("callers", word), { cwd: theirTree }),
          // The first call sees that the edited file has settled.
          warm: async () => (await ask(), ask()),
        });
        const beside = (ours, theirs) => `${milliseconds(ours.ms)} (${times(theirs.ms / ours.ms)})`;
        row(
          ...[name, symbol, milliseconds(rg.ms), milliseconds(grep.ms), beside(warm, rg), beside(afterEdit, rg)],
          ...[beside(command, peer), milliseconds(peer.ms)],
        );
      }
    });
  }
  console.log("\nIn brackets: how many times as fast as ripgrep, and for the command as codegraph.");
}
