// The tokens that an everyday question costs: one call of ours, beside the searches and reads that answer it too.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { truthOf } from "../accuracy/truth.mjs";
import { corpusNamed, scratchFolder } from "../lib/corpora.mjs";
import { countTokens, run, sum } from "../lib/measure.mjs";
import { canopy, ripgrep } from "../lib/programs.mjs";
import { table } from "../lib/report.mjs";
import questions from "../questions.json" with { type: "json" };

/** Enough before a hit to see the function that it is in and what its receiver is. */
const WINDOW = { before: 25, after: 5 };
/** What one reads of a definition whose length is not known. */
const DEFINITION_LINES = 100;

const lastName = (symbol) => symbol.split(/\.|::/).at(-1);
const linesOf = (root, file) => readFileSync(join(root, file), "utf8").split("\n");
const search = (root, ...args) =>
  run(ripgrep("-n", "--sort=path", ...args, "."), { cwd: root }).text.replace(/^\.\//gm, "");
const hitsIn = (output) =>
  [...output.matchAll(/^([^:]+):(\d+):(.*)$/gm)].map(([, file, line, text]) => ({ file, line: Number(line), text }));

/** No line is read twice. */
function readAround(root, hits) {
  return [...Map.groupBy(hits, ({ file }) => file)].map(([file, inFile]) =>
    linesOf(root, file)
      .filter((_, index) => inFile.some(({ line }) => index >= line - WINDOW.before && index < line + WINDOW.after))
      .join("\n"),
  );
}

/** A question gives a line where its file has namesakes. */
const isTarget =
  ({ file, symbol, line }) =>
  (target) =>
    target.file === file && (line ? target.line === line : lastName(target.name) === lastName(symbol));

/** For each kind of question: our call, the other way's outputs, and the places or words that a right answer has. */
const KINDS = {
  callers: {
    ours: ({ file, symbol }) => ["code_refs", { targets: [`${file}:${symbol}`], relation: "callers" }],
    theirs(root, { symbol }) {
      const found = search(root, "-w", lastName(symbol));
      return [
        found,
        ...readAround(
          root,
          hitsIn(found).filter(({ text }) => text.includes(`${lastName(symbol)}(`)),
        ),
      ];
    },
    places: (truth, question) => truth.calls.filter(({ targets }) => targets.some(isTarget(question))),
  },
  subtypes: {
    ours: ({ file, symbol }) => ["code_refs", { targets: [`${file}:${symbol}`], relation: "implementations" }],
    // One search for each generation; a subtype's line says enough, so nothing is read.
    theirs(root, { symbol, pattern }) {
      const outputs = [];
      const seen = new Set([symbol]);
      for (let names = [symbol]; names.length > 0;) {
        const expression = pattern.replace("NAMES", `(?:${names.join("|")})\\b`);
        outputs.push(search(root, expression));
        const found = hitsIn(outputs.at(-1)).map(({ text }) => new RegExp(expression).exec(text)[1]);
        names = [...new Set(found)].filter((name) => !seen.has(name) && seen.add(name));
      }
      return outputs;
    },
    places: (truth, question) => truth.inherits.filter(({ targets }) => targets.some(isTarget(question))),
  },
  importers: {
    ours: ({ file }) => ["code_refs", { targets: [file], relation: "importers" }],
    theirs: (root, { pattern }) => [search(root, pattern)],
    places: (truth, { file }) => truth.imports.filter(({ targets }) => targets.includes(file)),
  },
  definition: {
    ours: ({ symbol }) => ["code_show", { targets: [symbol] }],
    theirs(root, { file, pattern }) {
      const found = search(root, pattern);
      const { line } = hitsIn(found).find((hit) => hit.file === file);
      return [
        found,
        linesOf(root, file)
          .slice(line - 1, line - 1 + DEFINITION_LINES)
          .join("\n"),
      ];
    },
  },
  outline: {
    ours: ({ file }) => ["code_map", { view: "outline", paths: [file] }],
    theirs: (root, { file }) => [linesOf(root, file).join("\n")],
  },
};

function whatIsMissing(question, text, { results }) {
  const places = KINDS[question.kind].places?.(truthOf(question.corpus), question);
  if (places?.length === 0) throw new Error(`The truth has no answer to ${JSON.stringify(question)}`);
  const isListed = (place) =>
    results.some(
      ({ file, line }) => file === place.file && line >= (place.startLine ?? place.line) && line <= place.line,
    );
  return [
    ...(places ?? []).filter((place) => !isListed(place)).map(({ file, line }) => `${file}:${line}`),
    ...(question.contains ?? []).filter((words) => !text.includes(words)),
    ...(text.includes("Raise maxTokens") ? ["the rest of a cut answer"] : []),
  ];
}

export function tokens() {
  const row = table("Tokens (o200k_base)", ["Corpus", "Question", "canopy", "grep, then read", "Share", "Answer"]);
  const cache = scratchFolder();
  const costs = questions.map((question) => {
    const { root } = corpusNamed(question.corpus);
    const [tool, args] = KINDS[question.kind].ours(question);
    const ask = (...flags) => run(canopy("call", tool, JSON.stringify(args), ...flags), { cwd: root, cache }).text;
    const text = ask();
    const missing = whatIsMissing(question, text, JSON.parse(ask("--json")));
    const [ours, theirs] = [countTokens(text), sum(KINDS[question.kind].theirs(root, question).map(countTokens))];
    const verdict = missing.length === 0 ? "right" : `lacks ${missing.join(", ")}`;
    row(
      question.corpus,
      `${question.kind} of ${question.symbol ?? question.file}`,
      ours,
      theirs,
      (ours / theirs).toFixed(2),
      verdict,
    );
    return { ours, theirs };
  });
  const [ours, theirs] = ["ours", "theirs"].map((side) => sum(costs.map((cost) => cost[side])));
  row("All", `${costs.length} questions`, ours, theirs, (ours / theirs).toFixed(2), "");
}
