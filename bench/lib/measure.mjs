import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { scratchFolder } from "./corpora.mjs";
import { peerEnvironment } from "./programs.mjs";

export const countTokens = (text) => encode(text, { disallowedSpecial: new Set() }).length;

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
export const geometricMean = (numbers) => Math.exp(sum(numbers.map(Math.log)) / numbers.length);

/** Runs a command to its end. Status 1 with no complaint is a search that found nothing. */
export function run([program, ...args], { cwd, cache, discardOutput = false } = {}) {
  const env = { ...process.env, ...peerEnvironment, ...(cache && { CANOPY_CACHE_DIR: cache }) };
  const stdio = ["ignore", discardOutput ? "ignore" : "pipe", "pipe"];
  const started = performance.now();
  const { error, status, stdout, stderr } = spawnSync(program, args, { cwd, env, stdio, maxBuffer: Infinity });
  const ms = performance.now() - started;
  if (error) throw new Error(`The bench needs ${program}: ${error.message}`);
  if (status !== 0 && (status !== 1 || stderr.length > 0))
    throw new Error(`${program} ${args.join(" ")} ended with ${status}: ${stderr}`);
  return { ms, text: stdout?.toString() };
}

/** Adds the peak resident memory of the command's largest process, as GNU time reports it. */
export function runWithMemory(command, options) {
  const report = join(scratchFolder(), "memory");
  const { ms } = run(["/usr/bin/time", "-q", "-f", "%M", "-o", report, ...command], {
    ...options,
    discardOutput: true,
  });
  return { ms, megabytes: Number(readFileSync(report, "utf8")) / 1024 };
}

/**
 * Runs the contenders in turn, `runs` times over, so that a slow spell of the machine falls on all of them. Each gives
 * an object; the answer has the median of each number in it, and the last of anything else.
 */
export async function sideBySide(runs, contenders) {
  const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < runs; round++) {
    for (const [name, measure] of Object.entries(contenders)) samples[name].push(await measure(round));
  }
  const summarise = (all) =>
    Object.fromEntries(
      Object.entries(all.at(-1)).map(([key, last]) => [
        key,
        typeof last === "number" ? median(all.map((each) => each[key])) : last,
      ]),
    );
  return Object.fromEntries(Object.entries(samples).map(([name, all]) => [name, summarise(all)]));
}
