import ignore, { type Ignore } from "ignore";

/** The text of one ignore file. Throughout the walk a folder is root-relative and ends in `/`; the root is "". */
export interface IgnoreFile {
  folder: string;
  patterns: string;
}

/** What a folder inherits from those above it. Plain data, so that it can cross to another thread. */
export interface IgnoreRules {
  /** The folder in which git answers for this one; absent outside git. */
  repository?: string;
  /** Deepest first. */
  files: readonly IgnoreFile[];
  /** Set where ignore files have no say. */
  suspended?: boolean;
}

// As git's own default on each platform.
const ignorecase = process.platform === "win32" || process.platform === "darwin";
const matchers = new WeakMap<IgnoreFile, { sieve: RegExp; exact?: Ignore }>();
const noVerdict = { ignored: false, unignored: false };

/** The longest text that must occur in `/path/` for a pattern to match the path. */
function requiredText(pattern: string): string {
  const body = pattern
    .replace(/^!?\/*/, "")
    .trimEnd()
    .replace(/\/$/, "");
  return `/${body}/`
    .split(/\[.*\]|\\.|[*?\s]/s)
    .reduce((longest, run) => (run.length > longest.length ? run : longest));
}

/** Most paths resemble no pattern. One search rules them out, many times sooner than trying each pattern does. */
function sieveFor(patterns: string): RegExp {
  const texts = patterns.match(/^[^#\r\n].*/gm)?.map(requiredText) ?? [];
  return new RegExp(texts.map((text) => text.replace(/[^\w/]/g, "\\$&")).join("|"), ignorecase ? "i" : "");
}

function verdictOf(file: IgnoreFile, path: string) {
  let matcher = matchers.get(file);
  if (!matcher) matchers.set(file, (matcher = { sieve: sieveFor(file.patterns) }));
  const relative = path.slice(file.folder.length);
  if (!matcher.sieve.test(`/${relative}/`)) return noVerdict;
  matcher.exact ??= ignore({ ignorecase, allowRelativePaths: true }).add(file.patterns);
  return matcher.exact.test(relative);
}

export function isIgnored(files: readonly IgnoreFile[], path: string): boolean {
  for (const file of files) {
    const { ignored, unignored } = verdictOf(file, path);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/**
 * The rules inside a folder that is not ignored. A matcher holds everything below an ignored folder to be ignored, so
 * where a deeper file has overruled it for this folder, it has to be told.
 */
export function rulesInside(rules: IgnoreRules, folder: string): IgnoreRules {
  const isOverruled = (file: IgnoreFile) => file.folder !== folder && verdictOf(file, folder).ignored;
  if (rules.files.length < 2 || !rules.files.some(isOverruled)) return rules;
  const exception = (file: IgnoreFile) => `!/${folder.slice(file.folder.length).replace(/[\\*?[]/g, "\\$&")}`;
  const corrected = (file: IgnoreFile) => ({ ...file, patterns: `${file.patterns}\n${exception(file)}` });
  return { ...rules, files: rules.files.map((file) => (isOverruled(file) ? corrected(file) : file)) };
}

/** Whether the rules leave nothing of a folder, as `out/`, `out/*` or its own `*` do. */
export function hidesContentsOf({ files }: IgnoreRules, folder: string): boolean {
  const anyName = `${folder}\u0001`;
  return isIgnored(files, anyName) && isIgnored(files, `${anyName}/`);
}

export function areSameRules(a: IgnoreRules, b: IgnoreRules): boolean {
  if (a === b) return true;
  return (
    a.repository === b.repository &&
    a.suspended === b.suspended &&
    a.files.length === b.files.length &&
    a.files.every((file, i) => file.folder === b.files[i]!.folder && file.patterns === b.files[i]!.patterns)
  );
}
