// Pi's entry, and the only file that its TypeScript loader sees: each further one would cost milliseconds at every start.
// The rest is bundled into dist/companion.js, and is handed the running Pi's packages, as Node would load second copies.
import * as codingAgent from "@earendil-works/pi-coding-agent";
import * as tui from "@earendil-works/pi-tui";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { compileFunction } from "node:vm";

const FROM_PI: Record<string, unknown> = {
  "@earendil-works/pi-coding-agent": codingAgent,
  "@earendil-works/pi-tui": tui,
};

type Companion = typeof import("./companion.ts");

function loadCompanion(filename: string): Companion {
  const requireFromNode = createRequire(filename);
  const module = { exports: {} };
  const run = compileFunction(readFileSync(filename, "utf8"), ["module", "require", "__filename"], { filename });
  run.call(undefined, module, (name: string): unknown => FROM_PI[name] ?? (requireFromNode(name) as unknown), filename);
  return module.exports as Companion;
}

export default function canopy(pi: codingAgent.ExtensionAPI): void {
  const root = new URL("../../../", import.meta.url);
  try {
    loadCompanion(fileURLToPath(new URL("dist/companion.js", root))).accompany(pi);
  } catch (error) {
    // An extension that throws while loading would stop Pi.
    const warning = `pi-canopy is not built (${String(error).split("\n")[0]}). Run npm ci in ${fileURLToPath(root)}`;
    pi.on("session_start", (_event, ctx) => (ctx.hasUI ? ctx.ui.notify(warning, "warning") : console.error(warning)));
  }
}
