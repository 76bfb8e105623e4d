// Times pi-canopy beside its peers, in one run. Needs Linux with ripgrep, GNU time and Debian's package tools.
//   npm run bench -- [SECTION...] [--runs N] [--corpus NAME]...
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { corpusNames } from "./lib/corpora.mjs";
import { PEERS } from "./lib/programs.mjs";
import { callers } from "./sections/callers.mjs";
import { graph, index } from "./sections/cold.mjs";
import { piStart } from "./sections/pi-start.mjs";
import { ast, text } from "./sections/searching.mjs";
import { tokens } from "./sections/tokens.mjs";

const SECTIONS = { graph, index, callers, text, ast, tokens, "pi-start": piStart };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, corpus: { type: "string", multiple: true } },
});
const unknown = positionals.find((name) => !(name in SECTIONS));
if (unknown) throw new Error(`No section "${unknown}". There are: ${Object.keys(SECTIONS).join(", ")}.`);

// No model is fetched, and no vectors are made in the background.
process.env.PI_OFFLINE = "1";
const machine = `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`;
console.log(`${machine}; ${Object.values(PEERS).join(", ")}. Each figure is a median.`);
const options = { runs: Number(values.runs), corpora: values.corpus ?? corpusNames() };
for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) await SECTIONS[name](options);
