// What a shell command runs, as far as its words tell. Nothing here runs or changes a command.
import { posix } from "node:path";
import { parseArgsStringToArgv } from "string-argv";

/** A program's name without its folder, then its arguments. */
export type Words = string[];

export interface Pipeline {
  stages: Words[];
  /** Its output goes to a file. */
  isRedirected: boolean;
}

const HERE_DOCUMENT = /<<-? *["']?(\w+)["']?(.*)\n(?:.*\n)*?\t*\1$/gm;
const TOKEN =
  /"(?:\\[^]|[^"\\])*"|'[^']*'|\\[^]|(?<!\S)#.*|\$\([^()]*\)|\d*>&[\d-]|[\d&]?>>? *[^\s;&|()]*|&&|\|[|&]?|[^]/g;
const BEFORE_PROGRAM =
  /^(?:\w+=.*|-.*|[\d.]+[smh]?|[{!]|if|then|else|do|while|sudo|env|time|timeout|nice|nohup|command|exec|stdbuf|xargs|npx|bunx|uvx)$/s;
const RUNNER = /(?<!\S)(?:(?:bundle|npm|pnpm|yarn) exec|(?:uv|poetry|pipenv|pdm) run|\S*python[\d.]* -m) /;
const SHELL = /^(?:ba|z|da)?sh$/;

function wordsOf(stage: string): Words {
  const all = parseArgsStringToArgv(stage.replace(RUNNER, ""));
  const at = all.findIndex((word) => !BEFORE_PROGRAM.test(word));
  if (at < 0) return [];
  const [program, rest] = [posix.basename(all[at]!), all.slice(at + 1)];
  while (program === "git" && rest[0]?.startsWith("-")) rest.splice(0, /^-[Cc]$/.test(rest[0]) ? 2 : 1);
  return [program, ...rest];
}

export function pipelinesOf(command: string): Pipeline[] {
  const pipelines: Pipeline[] = [];
  let current: Pipeline = { stages: [], isRedirected: false };
  let stage = "";
  for (const token of [...(command.replace(HERE_DOCUMENT, "$2").match(TOKEN) ?? []), ";"]) {
    const endsPipeline = /^(?:&&?|\|\||[;\n()])$/.test(token);
    if (!endsPipeline && !token.startsWith("|")) {
      current.isRedirected ||= /^[1&]?>(?!&| *\/dev\/std)/.test(token);
      if (!/^(?:#|[\d&]?>|\\\n)/.test(token)) stage += token;
      continue;
    }
    const words = wordsOf(stage);
    const script = SHELL.test(words[0] ?? "") && /^-\w*c$/.test(words[1] ?? "") ? words[2] : undefined;
    if (script) pipelines.push(...pipelinesOf(script));
    else if (words.length > 0) current.stages.push(words);
    stage = "";
    // A pipe at the end of a line goes on in the next.
    if (!endsPipeline || (token === "\n" && words.length === 0)) continue;
    if (current.stages.length > 0) pipelines.push(current);
    current = { stages: [], isRedirected: false };
  }
  return pipelines;
}

const VIEWER = new RegExp(
  String.raw`^(?:[zb]?cat|bat|tac|head|tail|less|more|nl|sed|g?awk|cut|paste|column|sort|uniq|tr|wc|[efz]?grep|rg|ag|` +
    String.raw`jq|yq|diff|cmp|comm|xxd|od|hexdump|strings|base64|ls|tree|find|fd|man|canopy|journalctl|sqlite3|psql|mysql|` +
    String.raw`(?:docker|podman|kubectl)(?: compose)? (?:logs|inspect|get|describe))(?: |$)|` +
    String.raw`^git (?!(?:clone|fetch|pull|push|commit|merge|rebase|checkout|switch|status|add|mv|rm|init|gc|reset|restore|submodule|cherry-pick)(?: |$))`,
);

/** Whether the command prints text that was asked for as it is. One such part of a list protects all the output. */
export const showsRequestedText = (pipelines: readonly Pipeline[]): boolean =>
  pipelines.some(({ stages, isRedirected }) => {
    const last = stages.findLast(([program]) => program !== "tee");
    return !isRedirected && last !== undefined && VIEWER.test(last.join(" "));
  });
