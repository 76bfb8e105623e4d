// Bundles the command and every src/**/NAME.worker.ts into dist/, as dist/cli.js and dist/NAME.worker.js.
import { build } from "esbuild";
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { projectRoot } from "./lib/paths.mjs";

const dist = join(projectRoot, "dist");
const manifest = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));
const workers = readdirSync(join(projectRoot, "src"), { recursive: true }).filter((file) =>
  file.endsWith(".worker.ts"),
);

const commandInItsOwnFile = {
  name: "command-in-its-own-file",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/command\.ts$/ }, ({ importer }) =>
      basename(importer) === "launch.ts" ? { path: "./command.js", external: true } : undefined,
    ),
};

/** Replaces a file in one step, and only if it differs, because a running Pi may be loading it. */
function publish(path, content) {
  if (existsSync(path) && readFileSync(path, "utf8") === content) return;
  writeFileSync(`${path}.${process.pid}`, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(`${path}.${process.pid}`, path);
}

const { outputFiles } = await build({
  absWorkingDir: projectRoot,
  entryPoints: {
    cli: "src/hosts/cli/launch.ts",
    command: "src/hosts/cli/command.ts",
    ...Object.fromEntries(workers.map((file) => [basename(file, ".ts"), join("src", file)])),
  },
  outdir: dist,
  bundle: true,
  write: false,
  platform: "node",
  target: "node20",
  // CommonJS starts sooner than ES modules. What is behind import() is still evaluated only on first use.
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "bundleUrl" },
  banner: { js: '"use strict";\nconst bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  mainFields: ["module", "main"],
  external: Object.keys(manifest.dependencies),
  plugins: [commandInItsOwnFile],
  logLevel: "warning",
});

mkdirSync(dist, { recursive: true });
publish(join(dist, "package.json"), '{ "type": "commonjs" }\n');
for (const { path, text } of outputFiles) publish(path, text);
