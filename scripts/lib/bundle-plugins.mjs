// What esbuild must do differently for the command to start quickly.
import { build } from "esbuild";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { projectRoot } from "./paths.mjs";

/** Makes `import("…/NAME.ts")` load dist/NAME.js for these entry points, so that nothing reads them until then. */
export const inOwnFiles = (entryPoints) => ({
  name: "in-own-files",
  setup(bundler) {
    bundler.onResolve({ filter: /\.ts$/ }, ({ path, kind, resolveDir }) => {
      const isEntryPoint =
        kind === "dynamic-import" &&
        entryPoints.some((entry) => resolve(projectRoot, entry) === resolve(resolveDir, path));
      return isEntryPoint ? { path: `./${basename(path, ".ts")}.js`, external: true } : undefined;
    });
  },
});

export const withToolList = (path) => ({
  name: "with-tool-list",
  setup: (bundler) => bundler.onResolve({ filter: /\/tools\/index\.ts$/ }, () => ({ path })),
});

/**
 * Behind import(), esbuild keeps and evaluates every module that a package's index re-exports: hundreds, for typebox.
 * So the builders that `sources` call as `Type.Name(…)` are bundled on their own first, which leaves a few kilobytes.
 */
export const onlyUsedTypebox = (sources) => ({
  name: "only-used-typebox",
  setup(bundler) {
    bundler.onResolve({ filter: /^typebox$/ }, ({ path }) => ({ path, namespace: "used" }));
    bundler.onLoad({ filter: /./, namespace: "used" }, async () => {
      const texts = sources.map((path) => readFileSync(path, "utf8")).filter((text) => text.includes('"typebox"'));
      const builders = new Set(texts.join().match(/(?<=\bType\.)(?!Static|T[A-Z])[A-Z]\w*(?=[(<])/g));
      const stdin = { contents: `export { ${[...builders].join()} } from "typebox";`, resolveDir: projectRoot };
      return { contents: (await build({ stdin, bundle: true, write: false, format: "esm" })).outputFiles[0].text };
    });
  },
});

/** Commander needs it only for subcommands that are other programs. It brings along Node's network modules. */
export const commanderWithoutChildProcess = {
  name: "commander-without-child-process",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /[\\/]commander[\\/]/.test(importer) ? { path, namespace: "unused" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

/** A family of languages is evaluated when its first file is resolved, so that unused ones cost no start-up time. */
export const familiesOnDemand = {
  name: "families-on-demand",
  setup(build) {
    build.onLoad({ filter: /languages[\\/]families\.ts$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const contents = [...source.matchAll(/^import \* as (\w+) from (".*");$/gm)].reduce(
        (text, [line, name, module]) =>
          text
            .replace(line, "")
            .replace(new RegExp(`^  ${name},$`, "m"), `get ${name}() { return require(${module}); },`),
        source,
      );
      return { contents, loader: "ts" };
    });
  },
};
