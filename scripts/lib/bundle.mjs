import { build } from "esbuild";
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { compileFunction } from "node:vm";
import {
  commanderWithoutChildProcess,
  familiesOnDemand,
  inOwnFiles,
  onlyUsedTypebox,
  withToolList,
} from "./bundle-plugins.mjs";
import { noticesFor } from "./notices.mjs";
import { projectRoot } from "./paths.mjs";

const manifest = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));
const toolList = join(projectRoot, "src/tools/index.ts");
// These get their own copies of whatever they import, so share no classes or state with the file that loads them.
const loadedOnDemand = [
  "src/hosts/cli/command.ts",
  "src/hosts/shared/call-arguments.ts",
  "src/hosts/mcp/mcp-server.ts",
  "src/hosts/library/library.ts",
  "src/hosts/pi/companion.ts",
  "src/search/embedding/hub-download.ts",
  "src/search/embedding/model-loader.ts",
  "src/search/team/team-client.ts",
  "src/hosts/pi/team-companion.ts",
];
// Its libraries outweigh all the rest and few users run it, so it alone is minified.
const server = "src/hosts/cli/team-server.ts";

const page = "src/page/graph-page.ts";

/** Replaces a file in one step, and only if it differs, because a running Pi may be loading it. */
function publish(path, content) {
  if (existsSync(path) && readFileSync(path, "utf8") === content) return;
  writeFileSync(`${path}.${process.pid}`, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(`${path}.${process.pid}`, path);
}

/** Runs the bundled list of tools, to save what hosts need to know of each without loading it. */
async function describeTools({ path, text }) {
  const module = { exports: {} };
  compileFunction(text, ["module", "require", "__filename"])(module, createRequire(import.meta.url), path);
  const descriptions = [];
  for (const [name, load] of Object.entries(module.exports.tools)) {
    const tool = (await load()).default;
    if (tool?.name !== name) throw new Error(`The module listed as ${name} has no tool of that name as its default.`);
    descriptions.push(tool);
  }
  return JSON.stringify(descriptions);
}

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => join(folder, file));

/**
 * Writes into `dist` the command (cli.js), every src/…/NAME.worker.ts (NAME.worker.js) and the tools' descriptions
 * (tools.json). Tests of the hosts pass their own list of `tools`.
 */
export async function bundle(dist, tools = toolList) {
  const sources = sourcesIn(join(projectRoot, "src"));
  const named = [...loadedOnDemand, ...sources.filter((path) => path.endsWith(".worker.ts"))];
  const entryPoints = {
    cli: "src/hosts/cli/launch.ts",
    tools,
    ...Object.fromEntries(named.map((path) => [basename(path, ".ts"), path])),
  };
  const options = {
    absWorkingDir: projectRoot,
    outdir: dist,
    bundle: true,
    write: false,
    platform: "node",
    target: "node20",
    // CommonJS starts sooner than ES modules. What is behind import() is still evaluated only on first use.
    format: "cjs",
    // Less to read at every start. Names stay, for stack traces.
    minifyWhitespace: true,
    lineLimit: 160,
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "bundleUrl" },
    banner: { js: '"use strict";\nconst bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
    mainFields: ["module", "main"],
    external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
    plugins: [
      inOwnFiles([...loadedOnDemand, server]),
      withToolList(tools),
      onlyUsedTypebox([...sources, ...sourcesIn(dirname(tools))]),
      commanderWithoutChildProcess,
      familiesOnDemand,
    ],
    metafile: true,
    logLevel: "warning",
  };
  const builds = await Promise.all([
    build({ ...options, entryPoints }),
    build({ ...options, entryPoints: [server], minify: true }),
    build({
      absWorkingDir: projectRoot,
      outdir: dist,
      bundle: true,
      write: false,
      metafile: true,
      minify: true,
      entryPoints: [page],
    }),
  ]);

  mkdirSync(dist, { recursive: true });
  publish(join(dist, "NOTICES.txt"), noticesFor(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
  publish(join(dist, "package.json"), '{ "type": "commonjs" }\n');
  for (const file of builds.flatMap(({ outputFiles }) => outputFiles)) {
    if (basename(file.path) === "tools.js") publish(join(dist, "tools.json"), await describeTools(file));
    else publish(file.path, file.text);
  }
}
