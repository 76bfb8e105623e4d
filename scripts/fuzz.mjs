// Fuzzes each target of test/fuzz/targets.ts with libFuzzer. Needs Linux, and clang 16 or later (or $CLANG).
//   node scripts/fuzz.mjs [TARGET...] [--seconds 600]     grows a corpus in .instrumented/, where findings go too
//   node scripts/fuzz.mjs [TARGET...] --runs 2000         a seeded run from the seeds alone
//   node scripts/fuzz.mjs TARGET --input FILE             one input again
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { TARGETS } from "../test/fuzz/targets.ts";
import { instrumentedEnvironment } from "./lib/instrumented.mjs";
import { projectRoot } from "./lib/paths.mjs";

const text = { type: "string" };
const options = { seconds: { ...text, default: "600" }, runs: text, input: text };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const env = instrumentedEnvironment("address");

for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) {
  const corpus = join(projectRoot, ".instrumented", values.runs ? "seeds" : "corpus", name);
  if (values.runs) rmSync(corpus, { recursive: true, force: true });
  mkdirSync(corpus, { recursive: true });
  (await TARGETS[name].seeds()).forEach((seed, index) => writeFileSync(join(corpus, `seed-${index}`), seed));
  const flags = [
    ...(values.runs ? [`-runs=${values.runs}`, "-seed=1"] : [`-max_total_time=${values.seconds}`]),
    ...["-max_len=2048", "-rss_limit_mb=4096", "-detect_leaks=0", "-verbosity=0", "-print_funcs=0", "-print_final_stats=1"],
    `-artifact_prefix=${join(projectRoot, ".instrumented", name)}-`,
  ];
  console.log(`Fuzzing ${name}`);
  const child = ["--expose-gc", "--disable-wasm-trap-handler", "test/fuzz/drive.ts", name, ...flags, values.input ?? corpus];
  if (spawnSync(process.execPath, child, { cwd: projectRoot, env, stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
