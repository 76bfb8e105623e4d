import { type IgnoreFile, isIgnored } from "./ignore-rules.ts";

const excludedByDefault = /(?:^|\/)(?:node_modules|vendor|dist|__pycache__)\/$/;
const buildOutput = /(?:^|\/)(?:build|target)\/$/;

/** Nobody expects these in an answer, so they are not even reported as skipped. */
export const versionControlNames = new Set([".git", ".svn", ".hg"]);

/** Left out by default, except for what git tracks in it. */
export const isBuildFolder = (folder: string) => buildOutput.test(folder);

/** Which folders below a scope a walk stays out of. Plain data, so that it can cross to another thread. */
export interface Exclusions {
  scope: string;
  maxDepth: number;
  excludeDirs: readonly IgnoreFile[];
  /** Set to enter the folders that are left out by default, unless git ignores them. */
  noDefaults?: boolean;
}

/** A path in `excludeDirs` may start at the root or at the scope. One that covers the scope itself does not count. */
export function exclusionsFor(scope: string, excludeDirs: readonly string[], maxDepth: number): Exclusions {
  // An accented letter has two spellings, and a file system need not use the one that was typed.
  const spellings = new Set(excludeDirs.flatMap((pattern) => [pattern.normalize("NFC"), pattern.normalize("NFD")]));
  const cleaned = [...spellings].map((pattern) => pattern.trim().replaceAll("\\", "/").replace(/^\.\//, "/"));
  // `gen/**` means the folder `gen`; as an ignore pattern it would match only the folders below it.
  const patterns = cleaned.map((pattern) => pattern.replace(/\/\*\*$/, "").replace(/^[#!]/, "\\$&"));
  const fromRoot = patterns.filter((pattern) => !scope || !isIgnored([{ folder: "", patterns: pattern }], scope));
  const files = [{ folder: "", patterns: fromRoot.join("\n") }];
  if (scope) files.push({ folder: scope, patterns: patterns.join("\n") });
  return { scope, maxDepth, excludeDirs: patterns.length > 0 ? files : [] };
}

/** Why the walk does not enter `folder`, if it does not. */
export function exclusionOf(exclusions: Exclusions, folder: string): string | undefined {
  const { scope, maxDepth, excludeDirs, noDefaults } = exclusions;
  if (!noDefaults && excludedByDefault.test(folder)) return "excluded by default";
  if (isIgnored(excludeDirs, folder)) return "in excludeDirs";
  if (maxDepth !== Infinity && folder.slice(scope.length).split("/").length - 1 > maxDepth)
    return "deeper than maxDepth";
  return undefined;
}
