// The licences of all that is linked into the addon or bundled into dist/.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { packageFolder, projectRoot } from "./paths.mjs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function noticeFor(folder, title) {
  const manifest = existsSync(join(folder, "package.json")) ? readJson(join(folder, "package.json")) : {};
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  const heading = title ?? `${manifest.name} ${manifest.version}`;
  return [`==== ${heading}`, ...(texts.length > 0 ? texts : [`Licence: ${manifest.license}`])].join("\n\n");
}

/** `inputs` are the paths of the files that went into the bundles. */
export function noticesFor(inputs) {
  const grammars = Object.values(readJson(join(projectRoot, "native/grammars/grammars.json")));
  const linked = ["tree-sitter", "node-addon-api", ...grammars.flatMap((grammar) => grammar.package ?? [])];
  const bundled = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const folders = [...[...linked, "typebox"].map(packageFolder), ...bundled.map((path) => resolve(projectRoot, path))];
  const notices = [
    noticeFor(join(packageFolder("re2"), "vendor/re2"), "RE2"),
    noticeFor(join(packageFolder("re2"), "vendor/abseil-cpp"), "Abseil"),
    noticeFor(join(packageFolder("tree-sitter"), "vendor/tree-sitter/lib/src/unicode"), "ICU, within tree-sitter"),
    ...[...new Set(folders)].map((folder) => noticeFor(folder)),
  ];
  return `pi-canopy links or bundles this software.\n\n${[...new Set(notices)].sort().join("\n\n")}\n`;
}
