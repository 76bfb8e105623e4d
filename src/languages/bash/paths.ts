// The file that `source` loads, worked out from the text of its argument.
import { posix } from "node:path";
import type { Project } from "../../index/project.ts";
import type { Expression, SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { UNKNOWN, type Value, outside } from "../../resolve/values.ts";
import type { Sourcing } from "./sourcing.ts";

/** Stands for the workspace's root in a path, with room above it for `..` to be noticed. */
const ROOT = "/\0/\0";
/** Stands for what only running the script would show. */
const COMPUTED = "\x01";
const MAX_STEPS = 64;

/** An expansion with no other within it. */
const INNERMOST = /\$\(([^$`()]*)\)|`([^$`]*)`|\$\{([^$`{}]*)\}|\$([A-Za-z_]\w*|[\d@*])/;
const PARAMETER = /^(\w+)(?:\[0\])?(?:(%\/\*|:?[-=?])(.*))?$/s;
const REDIRECTION = /\s*[\d&]?>[>&]?\s*[^\s;&|]+/g;
const DIRECTIVE = /\bsource=(\S+)/;

/** What a command prints, for those that only rearrange a path. */
function outputOf(script: string): string {
  const [first = "", second] = script
    .replace(REDIRECTION, "")
    .split(/&&|\|\| *exit[ \d]*[;\n]|[;\n]/)
    .filter((each) => each.trim());
  const [command, ...words] = first
    .trim()
    .split(/\s+/)
    .filter((word) => !/^-|^(?:builtin|command|CDPATH=)$/.test(word));
  if (/^git\b.*rev-parse --show-toplevel/.test(first.trim()) && !second) return ROOT;
  const path = words.join(" ");
  if (command === "cd" || command === "pushd") return /\bpwd\b/.test(second ?? "") ? path : COMPUTED;
  if (second || path.includes(COMPUTED)) return COMPUTED;
  if (command === "dirname") return posix.dirname(path);
  return command === "realpath" || command === "readlink" || command === "echo" ? path : COMPUTED;
}

export class SourcedPaths {
  readonly #project: Project;
  readonly #sourcing: Sourcing;
  #steps = 0;

  constructor(project: Project, sourcing: Sourcing) {
    this.#project = project;
    this.#sourcing = sourcing;
  }

  moduleOf(specifier: Expression): Value {
    const { name, detail, file } = specifier;
    const outerSteps = this.#steps;
    this.#steps = 0;
    const path = this.#expand(name, specifier);
    this.#steps = outerSteps;
    const found =
      (detail === "load" ? this.#find(`${path}.bash`, file) : undefined) ??
      this.#find(path, file) ??
      this.#find(this.#directivesIn(file).get(specifier.line - 1), file);
    if (found) return { is: "module", file: found };
    const isElsewhere = /^[/~]/.test(path) && !path.startsWith(ROOT) && !path.includes(COMPUTED);
    return isElsewhere ? outside(name) : UNKNOWN;
  }

  /** A relative path starts at the working directory, which by custom is the script's folder or the root. */
  #find(path: string | undefined, from: SourceFile): SourceFile | undefined {
    if (!path || path.includes(COMPUTED)) return undefined;
    const starts = path.startsWith("/") ? [""] : [`${ROOT}/${from.folder}`, ROOT];
    const places = new Set(starts.map((start) => posix.join(start, path)));
    const files = [...places].flatMap(
      (place) => (place.startsWith(`${ROOT}/`) && this.#project.source(place.slice(ROOT.length + 1))) || [],
    );
    return files.length === 1 ? files[0] : undefined;
  }

  /** The paths that `# shellcheck source=…` comments give, by their line. */
  readonly #directivesIn = cached(
    (file: SourceFile) =>
      new Map(
        file.annotations.map(({ text, start }) => [
          file.slab.lineAt(start),
          DIRECTIVE.exec(text)?.[1]?.replace(/^SCRIPTDIR/, `${ROOT}/${file.folder}`),
        ]),
      ),
  );

  #expand(word: string, at: Expression): string {
    let text = word.replace(/["']/g, "");
    for (let match; (match = INNERMOST.exec(text));) {
      if (++this.#steps > MAX_STEPS) return COMPUTED;
      const [whole, command, quoted, braced, bare] = match;
      const script = command ?? quoted;
      const value = script === undefined ? this.#parameter((braced ?? bare)!, at) : outputOf(script);
      text = text.slice(0, match.index) + value + text.slice(match.index + whole.length);
    }
    return /[$*]/.test(text) ? COMPUTED : text;
  }

  #parameter(written: string, at: Expression): string {
    const [, name, operator, operand = ""] = PARAMETER.exec(written) ?? [];
    if (name === undefined) return COMPUTED;
    const value = this.#variable(name, at);
    if (operator === "%/*") return operand || value === undefined ? COMPUTED : posix.dirname(value);
    // The environment may override a default, but the project's own file is the one that it ships with.
    return value ?? (operator && !operator.endsWith("?") && !/^\d/.test(name) ? operand : COMPUTED);
  }

  /** Undefined if the scripts do not set it. */
  #variable(name: string, { file, scope, start }: Expression): string | undefined {
    if (name === "0" || name === "BASH_SOURCE" || name === "BATS_TEST_FILENAME") return `${ROOT}/${file.path}`;
    if (name === "BATS_TEST_DIRNAME") return `${ROOT}/${file.folder}`;
    const assignments = this.#sourcing.inForce(name, "variable", scope, start);
    if (assignments.length === 0) return name === "HOME" ? "~" : undefined;
    const values = new Set(
      assignments.map(({ value }) => (value?.kind === "literal" ? this.#expand(value.detail, value) : COMPUTED)),
    );
    return values.size === 1 ? [...values][0] : COMPUTED;
  }
}
