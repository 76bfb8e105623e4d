// Build constraints: which files are compiled together, and so which of several twins a name means.
import type { Definition, SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";

const UNIX = "linux darwin freebsd netbsd openbsd dragonfly solaris illumos aix android ios hurd".split(" ");
const SYSTEMS = [...UNIX, "windows", "plan9", "js", "wasip1", "zos", "nacl"];
const PROCESSORS =
  "amd64 arm64 386 arm wasm riscv64 ppc64 ppc64le s390x loong64 mips mipsle mips64 mips64le sparc64".split(" ");
const ALSO_COUNTS_AS: Record<string, string> = { android: "linux", ios: "darwin", illumos: "solaris" };
const TAG = /[\w.]+/g;
/** The search for a build tries every combination of this many tags. */
const MAX_FREE_TAGS = 6;
const MAX_CONSTRAINT_LENGTH = 2000;

/** Says whether a tag is set. */
type Build = (tag: string) => boolean;

export const isTestFile = ({ path }: SourceFile) => path.endsWith("_test.go");

/** What a file's name and comments ask for, as one `//go:build` expression. Empty if it is always built. */
function constraintOf(file: SourceFile): string {
  const stem = file.path.slice(file.path.lastIndexOf("/") + 1).replace(/(?:_test)?\..*/, "");
  const [last = "", previous = ""] = stem.split("_").slice(1).reverse();
  const terms = SYSTEMS.includes(last) || PROCESSORS.includes(last) ? [last] : [];
  if (PROCESSORS.includes(last) && SYSTEMS.includes(previous)) terms.push(previous);

  const comments = file.annotations.map(({ text }) => text.trim());
  const modern = comments.find((text) => text.startsWith("//go:build"));
  const written = modern
    ? [modern.slice("//go:build".length)]
    : comments.map((text) =>
        text
          .replace(/^.*?build\s+/, "")
          .replace(/\s+/g, "||")
          .replaceAll(",", "&&"),
      );
  return [...terms, ...written]
    .map((term) => `(${term})`)
    .join("&&")
    .slice(0, MAX_CONSTRAINT_LENGTH);
}

function holds(constraint: string, build: Build): boolean {
  const tokens = constraint.match(/[\w.]+|&&|\|\||[!()]/g) ?? [];
  let at = 0;
  const take = (token: string) => tokens[at] === token && ++at > 0;
  const factor = (): boolean => {
    if (take("!")) return !factor();
    if (!take("(")) return build(tokens[at++] ?? "");
    const value = either();
    take(")");
    return value;
  };
  const both = () => {
    let value = factor();
    while (take("&&")) value = factor() && value;
    return value;
  };
  const either = () => {
    let value = both();
    while (take("||")) value = both() || value;
    return value;
  };
  return tokens.length === 0 || either();
}

const isPlatform = (tag: string) => tag === "unix" || SYSTEMS.includes(tag) || PROCESSORS.includes(tag);

function buildOf(system: string, processor: string, flipped: readonly string[]): Build {
  return (tag) => {
    if (tag === system || tag === processor || tag === ALSO_COUNTS_AS[system]) return true;
    if (tag === "unix") return UNIX.includes(system);
    const isUsual = tag === "gc" || tag === "cgo" || tag.startsWith("go1.");
    return isUsual !== flipped.includes(tag);
  };
}

/** The first build that meets a constraint. The search starts from linux/amd64 and the newest Go, on every machine. */
function findBuild(constraint: string): Build | undefined {
  const tags = [...new Set(constraint.match(TAG))];
  const free = tags.filter((tag) => !isPlatform(tag)).slice(0, MAX_FREE_TAGS);
  const worthTrying = (all: string[], usual: string[]) => all.filter((each) => [...usual, ...tags].includes(each));
  const systems = worthTrying(SYSTEMS, ["linux", "darwin", "windows", "plan9"]);
  const processors = worthTrying(PROCESSORS, ["amd64", "arm64", "sparc64"]);
  for (let choice = 0; choice < 1 << free.length; choice++) {
    const flipped = free.filter((_, index) => choice & (1 << index));
    const builds = systems.flatMap((system) => processors.map((processor) => buildOf(system, processor, flipped)));
    const found = builds.find((build) => holds(constraint, build));
    if (found) return found;
  }
  return undefined;
}

export class Builds {
  readonly #constraintOf = cached(constraintOf);
  readonly #buildFor = cached(findBuild);

  /** Whether `file` is in the usual build of `from`, or without `from` in the usual build of all. */
  includes(file: SourceFile, from?: SourceFile): boolean {
    const constraint = this.#constraintOf(file);
    if (constraint === "") return true;
    const build = this.#buildFor(from ? this.#constraintOf(from) : "");
    return !build || holds(constraint, build);
  }

  /** Of definitions of one name, those that `from` can be built with; first the ones of its usual build. */
  twinsFor(definitions: readonly Definition[], from: SourceFile): readonly Definition[] {
    if (definitions.length <= 1) return definitions;
    const own = definitions.filter(({ file }) => file === from);
    if (own.length > 0) return own;
    const usual = definitions.filter(({ file }) => this.includes(file, from));
    const isPossible = ({ file }: Definition) =>
      this.#buildFor([from, file].map(this.#constraintOf).filter(Boolean).join("&&"));
    const twins = [...usual, ...definitions.filter((each) => !usual.includes(each) && isPossible(each))];
    return twins.length > 0 ? twins : definitions;
  }

  /** The tag `ignore` marks a script that stands beside a package. */
  isScript(file: SourceFile): boolean {
    return /(?<![!\w])ignore\b/.test(this.#constraintOf(file));
  }
}
