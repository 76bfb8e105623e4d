// Which files search reads.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { causeOf, isMissing } from "../../errors.ts";
import { languageOfPath } from "../../languages/catalog.ts";
import { SourceText } from "../../workspace/source-text.ts";
import { hasSecretName } from "../team/shareable.ts";

/** Text in no language of ours is rarely written by hand beyond this size. */
const MAX_OTHER_BYTES = 512 << 10;
const MAX_MEAN_LINE_BYTES = 1000;
const MACHINE_WRITTEN =
  /(?:\.lock|[.-]lock\.(?:json|yaml)|(?:^|\/)go\.sum|\.min\.(?:js|css)|\.(?:js|css|ts)\.map|\.svg)$/i;

/** Nothing for a file that nobody expects to be searched, such as an image. */
export interface SearchedText {
  text?: SourceText;
  refusal?: string;
  /** The next try may go another way, though the file is the same. */
  isPassing?: boolean;
}

function startsAsBinary(file: string): boolean {
  const start = Buffer.alloc(1024);
  const descriptor = openSync(file, "r");
  try {
    return new SourceText(start.subarray(0, readSync(descriptor, start))).isBinary;
  } finally {
    closeSync(descriptor);
  }
}

export function readSearchedText(root: string, path: string, maxFileSize: number): SearchedText {
  if (MACHINE_WRITTEN.test(path) || hasSecretName(path)) return {};
  const limit = languageOfPath(path)?.family ? maxFileSize : Math.min(maxFileSize, MAX_OTHER_BYTES);
  try {
    if (statSync(join(root, path)).size > limit)
      return startsAsBinary(join(root, path)) ? {} : { refusal: "too large" };
    const text = SourceText.read(join(root, path), limit);
    if (text.isBinary) return {};
    return text.bytes.length > MAX_MEAN_LINE_BYTES * (text.lineCount + 1) ? { refusal: "minified" } : { text };
  } catch (error) {
    return { refusal: isMissing(error) ? "" : `unreadable: ${causeOf(error)}`, isPassing: true };
  }
}
