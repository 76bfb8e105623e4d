import { fstatSync, writeSync } from "node:fs";

// eslint-disable-next-line no-control-regex
const controlCharacters = /[\0-\x08\x0b-\x1f\x7f-\x9f]/g;
const clearLine = "\r\x1b[K";

/** Text from source files must not steer the terminal. The escapes are JSON's, so JSON stays valid and equal. */
const asPlainText = (text: string) =>
  text
    .replaceAll("\r\n", "\n")
    .replace(controlCharacters, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

export const isTerminal = () => fstatSync(1).isCharacterDevice() && process.stdout.isTTY;

let isShowingProgress = false;

export function showProgress(message: string): void {
  // Most answers come before anyone could read it.
  if (performance.now() < 500 || !process.stderr.isTTY) return;
  process.stderr.write(clearLine + asPlainText(message).slice(0, process.stderr.columns - 1));
  isShowingProgress = true;
}

function clearProgress(): void {
  if (isShowingProgress) process.stderr.write(clearLine);
  isShowingProgress = false;
}

export function printError(message: string): void {
  clearProgress();
  process.stderr.write(`canopy: ${asPlainText(message)}\n`);
}

function reportWriteError(error: NodeJS.ErrnoException): void {
  // A reader that has seen enough, as `head` has, is no failure.
  if (error.code === "EPIPE") return;
  printError(`Cannot write the answer: ${error.message}`);
  process.exitCode = 1;
}

/** Writes to the descriptor itself where it can: setting up `process.stdout` for a pipe takes milliseconds. */
export function printAnswer(text: string, paint?: (text: string) => string): void {
  clearProgress();
  if (isTerminal()) {
    const plain = asPlainText(text);
    return void process.stdout.write(`${paint && process.stdout.hasColors() ? paint(plain) : plain}\n`);
  }
  // Appending the line break to the text would copy all of it.
  let rest = Buffer.allocUnsafe(Buffer.byteLength(text) + 1);
  rest[rest.write(text)] = 0x0a;
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(1, rest));
  } catch (thrown) {
    const error = thrown as NodeJS.ErrnoException;
    if (error.code === "EAGAIN") process.stdout.on("error", reportWriteError).write(rest);
    else reportWriteError(error);
  }
}
