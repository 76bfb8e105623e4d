// eslint-disable-next-line no-control-regex
const controlCharacters = /[\0-\x08\x0b-\x1f\x7f-\x9f]/g;
const clearLine = "\r\x1b[K";

/** Text from source files must not steer the terminal. The escapes are JSON's, so JSON stays valid and equal. */
const asPlainText = (text: string) =>
  text
    .replaceAll("\r\n", "\n")
    .replace(controlCharacters, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

let isShowingProgress = false;

export function showProgress(message: string): void {
  // Most answers come before anyone could read it.
  if (performance.now() < 500 || !process.stderr.isTTY) return;
  process.stderr.write(clearLine + asPlainText(message).slice(0, process.stderr.columns - 1));
  isShowingProgress = true;
}

export function printLine(stream: NodeJS.WriteStream, text: string): void {
  if (isShowingProgress) process.stderr.write(clearLine);
  isShowingProgress = false;
  stream.write(`${stream.isTTY ? asPlainText(text) : text}\n`);
}

/** A reader that has seen enough, as `head` has, is no failure. */
export function tolerateClosedOutput(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    printLine(process.stderr, `canopy: cannot write the answer: ${error.message}`);
    process.exitCode = 1;
  });
}
