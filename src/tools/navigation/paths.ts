// The files that a target names.
import { posix } from "node:path";
import { isAtPath } from "../../analysis/symbols.ts";
import { didYouMean, nearestNames } from "../../analysis/suggest.ts";
import type { Inquiry } from "./inquiry.ts";

export const normalized = (path: string) => path.trim().replaceAll("\\", "/").replace(/^\.\//, "");

/** The indexed file at a path, or else those whose path ends with it. */
export function filesAt(inquiry: Inquiry, written: string): string[] {
  const { snapshot } = inquiry.codebase;
  const path = normalized(written);
  const exact = inquiry.pathOf(path || ".");
  if (exact !== undefined) return snapshot.has(exact) ? [exact] : [];
  return snapshot.filesNamed(posix.basename(path)).filter((each) => isAtPath(each, path));
}

/** Whether a target that was not found was meant as a file and not as `Owner.name`. */
export function looksLikePath({ codebase }: Inquiry, written: string): boolean {
  const extension = posix.extname(written);
  if (/(?<!:):(?![:\\/])/.test(written)) return false;
  return (
    /[\\/]/.test(written) || (extension !== "" && codebase.snapshot.paths.some((path) => path.endsWith(extension)))
  );
}

export function fileNotFound(inquiry: Inquiry, written: string): string {
  const { snapshot } = inquiry.codebase;
  const path = normalized(written);
  if (inquiry.pathOf(path) !== undefined)
    return `${written} is not indexed: it is ignored or excluded, or holds no files.`;
  const names = nearestNames(
    posix.basename(path),
    snapshot.paths.map((each) => posix.basename(each)),
    3,
    0.35,
  );
  const similar = names.flatMap((name) => snapshot.filesNamed(name)).slice(0, 3);
  return `"${written}" not found.${didYouMean(similar.map((each) => inquiry.display(each)))}`;
}
