// Fits the compression of command output to the results of Pi's bash tool.
import type { ToolResultEvent } from "@earendil-works/pi-coding-agent";
import { once } from "node:events";
import { createReadStream, promises as fs } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { Worker } from "node:worker_threads";
import { type Output, compress, isExempt } from "../../command-output/compress.ts";
import { packageRoot } from "../../package-root.ts";
import { newAnswerFile, newAnswerFolder, saveAnswerFile } from "../../tools/framework/answer-files.ts";

const STATUS = /(?:^|\n\n)Command (?:exited with code|timed out after|aborted|terminated without)[^\n]*$/;
const CUT_REMARK = /\n\n\[Showing (?:lines|last) [^\n]*?(?:Full output: ([^\n]*))?\]$/;

/** Like Pi's own logs these outlast the session, which may be resumed. Later sessions remove them after a day. */
const folder = newAnswerFolder();

interface Details {
  fullOutputPath?: string;
  truncation?: { content: string };
}

async function endsWith(path: string, text: string): Promise<boolean> {
  const start = Math.max(0, (await fs.stat(path)).size - Buffer.byteLength(text) - 2);
  return (await readAll(createReadStream(path, { start }))).includes(text);
}

/**
 * The log behind a cut result, unless another extension has changed the text, say to hide secrets: the log would undo
 * that. `named` comes from the text, which the command itself could have printed.
 */
async function logOf(details: Details | undefined, shown: string, named = ""): Promise<string | undefined> {
  if (details?.fullOutputPath) return details.truncation?.content === shown ? details.fullOutputPath : undefined;
  // After a timeout there are no details.
  const isPis = dirname(named) === tmpdir() && /^pi-bash-\w+\.log$/.test(basename(named));
  return isPis && (await endsWith(named, shown).catch(() => false)) ? named : undefined;
}

async function compressInThread(workerData: Output, signal: AbortSignal | undefined): Promise<string | undefined> {
  const worker = new Worker(join(packageRoot, "dist/long-output.worker.js"), { workerData, execArgv: [] });
  try {
    return (await once(worker, "message", { signal }))[0] as string | undefined;
  } finally {
    void worker.terminate();
  }
}

/** The text to show in place of `text`; undefined to leave it. The exit status stays as Pi words it. */
export async function compressBashResult(
  { input, details, isError }: ToolResultEvent,
  text: string,
  signal?: AbortSignal,
) {
  const { command } = input;
  if (typeof command !== "string" || isExempt(command)) return undefined;
  const status = (isError && STATUS.exec(text)?.[0]) || "";
  const output = text.slice(0, text.length - status.length);
  const cut = CUT_REMARK.exec(output);
  const shown = output.slice(0, cut?.index);
  const wholeFile = cut ? await logOf(details as Details | undefined, shown, cut[1]) : undefined;
  const save = async () => {
    const path = newAnswerFile(folder, "log");
    await saveAnswerFile(path, output);
    return path;
  };
  // Where a log cannot be read or written, nothing may be left out.
  const work = wholeFile ? compressInThread({ command, shown, wholeFile }, signal) : compress({ command, shown, save });
  const shorter = await work.catch(() => undefined);
  return shorter === undefined ? undefined : shorter + (wholeFile ? "" : (cut?.[0] ?? "")) + status;
}
