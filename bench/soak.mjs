// Whether memory, threads and descriptors stay flat: over mixed calls and edits in one engine, and over reloads of Pi.
//   node bench/soak.mjs [--calls 5000] [--reloads 50]
import { spawnSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { packageRoot } from "../src/package-root.ts";
import { seededRandom } from "../test/support/random.ts";
import { copyOf, scratchFolder } from "./lib/corpora.mjs";
import { table } from "./lib/report.mjs";
import { withEngine } from "./lib/running-engine.mjs";
import { usage } from "./lib/usage.mjs";

const options = { calls: { type: "string", default: "5000" }, reloads: { type: "string", default: "50" } };
const { values } = parseArgs({ options });
const SAMPLES = 10;
const COLUMNS = ["Resident MB", "Threads", "Descriptors"];

process.env.PI_OFFLINE = "1";
const tree = copyOf("ts-rxjs", "go-chi");
const git = (...args) => spawnSync("git", ["-c", "user.name=soak", "-c", "user.email=", ...args], { cwd: tree });
for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) git(...args);

const { pick } = seededRandom(1);
const edited = ["map", "filter", "take", "scan", "tap"].map((name) => `ts-rxjs/internal/operators/${name}.ts`);
const symbols = ["Subscriber.next", "Observable.subscribe", "operate", "Mux.ServeHTTP", "NewRouter", "isFunction"];
const MARK = /\n(?:export function soak\d+\(\) \{\}\n)?$/;
const marked = (path, round) =>
  readFileSync(join(tree, path), "utf8").replace(MARK, `\nexport function soak${round}() {}\n`);

const CALLS = [
  () => ["code_refs", { relation: pick(["callers", "references", "impact", "callees"]), targets: [pick(symbols)] }],
  () => ["code_show", { targets: [pick(symbols)], context: true }],
  () => ["search_codebase", { query: [pick([...symbols, "retry after an error", "match a route pattern"])] }],
  () => ["code_map", pick([{}, { view: "outline", paths: [pick(edited)] }])],
  () => ["read", { path: pick(edited) }],
  () => ["grep", { pattern: pick(symbols).split(".").at(-1), limit: 20 }],
  () => ["ast_search", { pattern: "$A.unsubscribe()", lang: "ts" }],
  () => pick([["code_review", {}], ["tree_sitter_graph", { directory: "go-chi", graph_type: "calls" }]]), // prettier-ignore
  (round) => ["tree_sitter_query", { file: pick(edited), query: `((identifier) @a (#not-eq? @a "${round}"))` }],
  (round, path = pick(edited)) => ["write", { path, content: marked(path, round) }],
  (round, path = pick(edited)) => {
    // A change by other means, and then one by the tool.
    writeFileSync(join(tree, "next"), marked(path, round));
    renameSync(join(tree, "next"), join(tree, path));
    return ["edit", { path, edits: [{ replace: { old_text: `soak${round}(`, new_text: `soak0${round}(` } }] }];
  },
];

await withEngine(tree, scratchFolder(), async (call) => {
  const row = table("One engine", ["Calls", ...COLUMNS]);
  for (let round = 1; round <= values.calls; round++) {
    await call(...pick(CALLS)(round));
    if (round % (values.calls / SAMPLES) === 0) row(round, ...usage());
  }
});

/** Pi's reloads have a cost of their own, so it runs without the extension too. */
function reloadPi(title, extension, calls) {
  const extensions = ["test/support/scripted-model.ts", "bench/lib/usage.mjs", ...extension];
  const prompts = Array.from({ length: values.reloads }, () => [JSON.stringify({ calls }), "/again", "/usage"]);
  const pi = join(packageRoot, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");
  const loading = extensions.flatMap((path) => ["-e", join(packageRoot, path)]);
  const args = ["--expose-gc", pi, "-p", "--no-session", "--model", "scripted/model", ...loading, ...prompts.flat()];
  const report = join(scratchFolder(), "report.json");
  const env = { ...process.env, PI_CODING_AGENT_DIR: scratchFolder(), SCRIPTED_MODEL_REPORT: report };
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: tree, env, encoding: "utf8", input: "" });
  if (status !== 0) throw new Error(stderr);
  const row = table(title, ["Reloads", ...COLUMNS]);
  [...stderr.matchAll(/^usage (.*)/gm)].forEach(([, sample], index) => {
    if ((index + 1) % (values.reloads / SAMPLES) === 0) row(index + 1, ...JSON.parse(sample));
  });
}

const read = ["read", { path: edited[0], limit: 5 }];
reloadPi("Pi alone", [], [read]);
reloadPi(
  "Pi with the extension",
  ["."],
  [read, ["code_refs", { relation: "callers", targets: ["NewRouter"], limit: 1 }]],
);
