// Packs a release: one package for each platform's addon, and the main one, which has none and depends on them all.
// npm installs only the one that fits the user's machine.
//   node scripts/pack-release.mjs ADDONS OUT     ADDONS/PLATFORM/ holds what prebuildify made there
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { projectRoot } from "./lib/paths.mjs";
import { platformNamed } from "./lib/platforms.mjs";

const [addons, out] = process.argv.slice(2).map((path) => resolve(path));
const manifest = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));
const { name, version, license } = manifest;
// Provenance is accepted only from the repository that the manifest names.
const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: path } = process.env;
const repository = path ? { type: "git", url: `git+${server}/${path}.git` } : manifest.repository;

function pack(content, copies) {
  const folder = mkdtempSync(join(tmpdir(), "canopy-pack-"));
  try {
    for (const [from, to] of copies) cpSync(from, join(folder, to), { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ ...content, repository }, null, 2));
    execFileSync("npm", ["pack", "--pack-destination", out, "--loglevel=warn"], { cwd: folder, stdio: "inherit" });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
const ownFiles = (files) => files.map((file) => [join(projectRoot, file), file]);

mkdirSync(out, { recursive: true });
const platforms = readdirSync(addons);
for (const platform of platforms) {
  const { os, cpu, libc } = platformNamed(platform);
  const about = { name: `${name}-${platform}`, version, license, description: `The addon of ${name} for ${platform}` };
  const copies = [[join(addons, platform), "prebuilds"], ...ownFiles(["LICENSE", "dist/NOTICES.txt"])];
  pack({ ...about, os: [os], cpu: [cpu], libc: libc && [libc] }, copies);
}

const files = manifest.files.filter((file) => file !== "prebuilds");
const optionalDependencies = Object.fromEntries(platforms.map((platform) => [`${name}-${platform}`, version]));
const forCheckouts = { scripts: undefined, devDependencies: undefined, overrides: undefined, allowScripts: undefined };
pack({ ...manifest, ...forCheckouts, files, optionalDependencies }, ownFiles([...files, "README.md", "LICENSE"]));
