// Fuzzes each target of test/fuzz/targets.ts with libFuzzer. Needs Linux, and clang 16 or later (or $CLANG).
//   node scripts/fuzz.mjs [TARGET...] [--seconds 600]     grows a corpus in .instrumented/, where findings go too
//   node scripts/fuzz.mjs [TARGET...] --runs 2000         a seeded run from the seeds alone
//   node scripts/fuzz.mjs TARGET --input FILE             one input again
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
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
  const findings = mkdtempSync(join(projectRoot, ".instrumented", `found-in-${name}-`));
  const flags = [
    ...(values.runs ? [`-runs=${values.runs}`, "-seed=1"] : [`-max_total_time=${values.seconds}`]),
    ...[
      "-max_len=2048",
      "-rss_limit_mb=4096",
      "-detect_leaks=0",
      "-verbosity=0",
      "-print_funcs=0",
      "-print_final_stats=1",
    ],
    `-artifact_prefix=${findings}/`,
  ];
  console.log(`Fuzzing ${name}`);
  const node = ["--expose-gc", "--disable-wasm-trap-handler", "test/fuzz/drive.ts"];
  const child = [...node, name, findings, ...flags, values.input ?? corpus];
  const { status } = spawnSync(process.execPath, child, { cwd: projectRoot, env, stdio: "inherit" });
  if (status === 0 && readdirSync(findings).length === 0) rmSync(findings, { recursive: true });
  else {
    console.error(`${name} failed. The inputs are in ${findings}`);
    process.exitCode = 1;
  }
}
