// One line for the result of a call that one of our tools would have answered better.
import { pipelinesOf } from "../../command-output/commands.ts";
import { extensionOf, languageOfPath } from "../../languages/catalog.ts";

const QUIET_MS = 60_000;
/** A shorter file costs less to read than a second call does. */
const LONG_FILE_LINES = 300;
const LONGEST_COMMAND = 2000;

const HINTS = {
  definition: ["search_codebase", "finds a symbol's definition, with its owner and signature."],
  uses: ["code_refs", "lists a symbol's real references and callers, without namesakes or comments."],
  layout: ["code_map", "gives a ranked overview of a code base, or its files by glob and language."],
  outline: ["code_map", 'with view "outline" lists a long file\'s symbols and their lines in few tokens.'],
} as const;
type Need = keyof typeof HINTS;

export interface FinishedCall {
  tool: string;
  input: Record<string, unknown>;
  output: string;
}

const isCode = (path: string) => {
  const language = languageOfPath(path);
  return language !== undefined && !language.depth && language.name !== "html";
};
const isOtherFile = (path: string) => /^\.\w+$/.test(extensionOf(path)) && !isCode(path);
const isLong = (output: string) => output.split("\n", LONG_FILE_LINES + 1).length > LONG_FILE_LINES;

const DEFINITION = /^(?:(?:export|pub|async) )*(?:def|class|function|func|fn|struct|interface|trait|enum|type) \w+\(?$/;
/** A plain word may be prose. A hump, an inner underscore or a parenthesis makes it a name. */
const IDENTIFIER = /^\.?(?:\w*(?:[a-z][A-Z]|[a-z]_[a-z])\w*\(?|\w+\()$/;

function needOfSearch(pattern: string, places: readonly string[]): Need | undefined {
  if (places.some(isOtherFile) || pattern.length > 200) return undefined;
  const plain = pattern.replace(/\\s[+*]?/g, " ").replace(/\\[b<>]|[\\^$]/g, "");
  if (DEFINITION.test(plain.trim())) return "definition";
  return IDENTIFIER.test(plain.trim()) ? "uses" : undefined;
}

const FILTERS = /^(?:head|tail|sort|uniq|e?grep|rg|cut)$/;
const FLAGS_WITH_VALUE = /^-(?:[ABCmtTg]|-(?:type|glob|include|exclude|exclude-dir))$/;

/** Only the head of a pipeline reads files; a later `grep` filters some command's output. */
function needOfCommand(command: string, output: string): Need | undefined {
  if (command.length > LONGEST_COMMAND) return undefined;
  const pipeline = pipelinesOf(command).find(({ stages }) => stages[0]![0] !== "cd");
  const words = pipeline?.stages[0];
  // What is written to a file or handed to another program is no question of the model's.
  if (!words || pipeline.isRedirected || pipeline.stages.slice(1).some(([program]) => !FILTERS.test(program!)))
    return undefined;
  const [program, ...rest] = words[0] === "git" ? [`git ${words[1]}`, ...words.slice(2)] : words;
  const operands = rest.filter((word, at) => !word.startsWith("-") && !FLAGS_WITH_VALUE.test(rest[at - 1] ?? ""));
  switch (program) {
    case "grep":
    case "egrep":
    case "rg":
    case "ag":
    case "git grep": {
      const [pattern = "", ...paths] = operands;
      const globs = rest.filter((word) => word.includes("*.") && !/!|exclude/.test(word) && word !== pattern);
      return needOfSearch(pattern, [...paths, ...globs.map((glob) => glob.replace(/["']/g, ""))]);
    }
    case "find":
      return operands.some((word) => word.includes("*") && isCode(word)) &&
        !rest.some((word) => /^-(exec|delete)/.test(word))
        ? "layout"
        : undefined;
    case "tree":
      return "layout";
    case "ls":
      return rest.some((word) => /^-[a-zA-Z]*R/.test(word)) ? "layout" : undefined;
    case "cat":
      return operands.some(isCode) && isLong(output) ? "outline" : undefined;
    default:
      return undefined;
  }
}

function needOf({ tool, input, output }: FinishedCall): Need | undefined {
  const text = (name: string) => (typeof input[name] === "string" ? input[name] : "");
  switch (tool) {
    case "bash":
      return needOfCommand(text("command"), output);
    case "grep":
      return needOfSearch(text("pattern"), [text("path"), text("glob")]);
    case "find":
      return /\*(?:\.\w+)?$/.test(text("pattern")) && !isOtherFile(text("pattern")) ? "layout" : undefined;
    case "read":
      // Any further argument shows that the model already knows which part it wants.
      // Our own read adds the outline to a file that it cuts.
      return Object.keys(input).length === 1 && isCode(text("path")) && isLong(output) && !/^Outline\b/m.test(output)
        ? "outline"
        : undefined;
    default:
      return undefined;
  }
}

export class Nudger {
  readonly #lastGiven = new Map<Need, number>();

  nudgeFor(call: FinishedCall, activeTools: readonly string[], now = performance.now()): string | undefined {
    const need = needOf(call);
    if (!need) return undefined;
    const [tool, benefit] = HINTS[need];
    if (!activeTools.includes(tool) || now - (this.#lastGiven.get(need) ?? -Infinity) < QUIET_MS) return undefined;
    this.#lastGiven.set(need, now);
    return `[canopy] ${tool} ${benefit}`;
  }
}
