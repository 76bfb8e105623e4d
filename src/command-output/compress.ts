// A shorter text for a command's output. It works in slices and lets the thread go between them.
import { createReadStream, promises as fs } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pipelinesOf, showsRequestedText } from "./commands.ts";
import { LineFilter } from "./filter.ts";
import { PROGRAMS, type Rule } from "./programs.ts";
import { Selection } from "./selection.ts";

export interface Output {
  command: string;
  /** What the host would show of it, without any remark of its own. */
  shown: string;
  /** A file with all of it, if `shown` is only its end. */
  wholeFile?: string | undefined;
  /** Without a `wholeFile`: keeps `shown` in a file, and gives the path. */
  save?: () => Promise<string>;
}

const BYPASS = /\bPI_RTK_BYPASS=["']?(?:1|true)\b/;
/** Past this, a command is mostly a script, and its words say little. */
const LONGEST_COMMAND = 20_000;
const MAX_FILE_BYTES = 256 << 20;
const SLICE = 16 << 10;
/** Room for the closing remark. */
const REMARK_LENGTH = 300;
/** A remark must save a good deal more than it costs, as a path takes many tokens for its length. */
const LEAST_SAVING = 350;

async function* slicesOf({ shown, wholeFile }: Output): AsyncGenerator<string> {
  if (wholeFile) return void (yield* createReadStream(wholeFile, { encoding: "utf8", highWaterMark: SLICE }));
  for (let at = 0; at < shown.length; at += SLICE) {
    if (at > 0) await nextTurn();
    yield shown.slice(at, at + SLICE);
  }
}

/** The lines that `rules` leave, and what was left out. */
async function filtered(output: Output, rules: readonly Rule[], budget: number) {
  const selection = new Selection(budget);
  const filter = new LineFilter(rules, (line) => selection.add(line));
  let pending = "";
  for await (const slice of slicesOf(output)) {
    const lines = (pending + slice).split("\n");
    pending = lines.pop()!;
    // Hours of a progress bar can be one line. No more than the ends of so long a line would be shown.
    if (pending.length > 4 * SLICE) pending = `${pending.slice(0, SLICE)} … ${pending.slice(-SLICE)}`;
    for (const line of lines) filter.add(line);
  }
  if (pending) filter.add(pending);
  filter.finish();
  return { selection, dropped: filter.dropped, hasStripped: filter.hasStripped };
}

/** Programs give themselves away at the start of their output or at its end. */
async function rulesFor(output: Output, commands: readonly string[]): Promise<Rule[]> {
  const samples = [output.shown.slice(-SLICE)];
  for await (const slice of slicesOf(output)) if (samples.push(slice) > 2) break;
  // eslint-disable-next-line no-control-regex
  const sample = samples.join("\n").replace(/\x1b\[[\d;]*m|\r(?=\n)|^#\d+ \d+\.\d+ /gm, "");
  const programs = PROGRAMS.filter(
    ({ command, signature }) => commands.some((each) => command?.test(each)) || signature?.test(sample),
  );
  return programs.flatMap(({ rules }) => rules);
}

export const isExempt = (command: string): boolean =>
  BYPASS.test(command) || command.length > LONGEST_COMMAND || showsRequestedText(pipelinesOf(command));

/** Undefined if the output is best left as it is. The text is never longer than what would have been shown. */
export async function compress(output: Output): Promise<string | undefined> {
  const { command, shown, wholeFile } = output;
  if (isExempt(command) || (wholeFile && (await fs.stat(wholeFile)).size > MAX_FILE_BYTES)) return undefined;

  const rules = await rulesFor(
    output,
    pipelinesOf(command).flatMap(({ stages }) => stages.map((words) => words.join(" ").slice(0, 500))),
  );
  const budget = wholeFile ? Math.max(REMARK_LENGTH, shown.length * 0.9 - REMARK_LENGTH) : Infinity;
  const { selection, dropped, hasStripped } = await filtered(output, rules, budget);
  const rescuesFailure = wholeFile && selection.hasFailureBefore(shown.split("\n").length - 1);
  if (dropped.size === 0 && !hasStripped && !rescuesFailure) return undefined;

  const text = selection.text().replace(/^\n+/, "").trimEnd();
  if (!wholeFile && shown.length - text.length < LEAST_SAVING) {
    // Too little to be worth a file, but codes can go without one.
    const plain = hasStripped ? await filtered(output, [], budget) : undefined;
    return plain?.dropped.size === 0 ? plain.selection.text() : undefined;
  }
  const counts = [...dropped].map(([noun, count]) => `${count} ${noun}`).join(", ");
  const lost = selection.lostFailures > 0 ? ` ${selection.lostFailures} more lines about failures did not fit.` : "";
  const remark = `[${counts && `Left out: ${counts} lines.`}${lost} Full output: ${wholeFile ?? (await output.save!())}]`;
  return `${text}\n${remark.replace("[ ", "[")}`.replace(/^\n/, "");
}
