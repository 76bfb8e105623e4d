// The manual's examples run in fixtures/house. A `console` block must print what it shows; an `sh` block must succeed.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { readCatalogue } from "../../src/tools/framework/catalogue.ts";
import { git, makeProject } from "../support/project.ts";

const inDocs = readdirSync(join(packageRoot, "docs"), { recursive: true }).map((file) => join("docs", file));
const pages = ["README.md", ...inDocs.filter((file) => file.endsWith(".md"))];
const read = (page) => readFileSync(join(packageRoot, page), "utf8");
const blocksOf = (kind) =>
  pages.flatMap((page) =>
    [...read(page).matchAll(new RegExp(`^\`\`\`${kind}\n([^]*?)^\`\`\``, "gm"))].map(([, text]) => [page, text]),
  );

function house() {
  const root = makeProject();
  cpSync(join(packageRoot, "test/docs/fixtures/house"), root, { recursive: true });
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) git(root, ...args);
  return root;
}

function run(script, cwd = house()) {
  const canopy = `canopy() { '${process.execPath}' '${join(packageRoot, "dist/cli.js")}' "$@"; }`;
  const env = { ...process.env, PI_OFFLINE: "1" };
  const { status, stdout, stderr } = spawnSync("sh", ["-ec", `${canopy}\n${script}`], { cwd, env, encoding: "utf8" });
  expect({ script, status, stderr }).toEqual({ script, status: 0, stderr: "" });
  return stdout;
}

test.each(blocksOf("console"))("%s prints what it shows (%#)", (_, block) => {
  const commands = [...block.matchAll(/^\$ (.*)\n/gm)].map(([, command]) => command);
  expect(run(commands.join("\n"))).toBe(block.replace(/^\$ .*\n/gm, ""));
});

test.each(blocksOf("sh").filter(([, block]) => /^canopy /m.test(block)))("the commands of %s run (%#)", (_, block) => {
  // Those that need a server are tried in test/team. Here they only have to exist.
  const commands = block
    .match(/^canopy .*/gm)
    .map((line) => line.replace(/^canopy (admin|serve|team)[^#]*/, "$& --help "));
  expect(run(commands.join("\n"))).not.toMatch(/not found/);
});

test.each(blocksOf("js").filter(([, block]) => block.includes("openWorkspace")))(
  "the program in %s runs",
  (_, block) => {
    const program = block.replace('"pi-canopy"', JSON.stringify(join(packageRoot, "dist/library.js")));
    const output = run(`'${process.execPath}' --input-type=module <<'END'\n${program}\nEND`);
    expect(output).toContain("tests/test_door.py 6 resolved");
  },
);

test("every command is listed", () => {
  const names = readCatalogue().flatMap(({ commands }) => commands.map(({ name }) => name));
  expect(names.filter((name) => !new RegExp(`\`${name}\\b`).test(read("docs/commands.md")))).toEqual([]);
});

test("every link leads to a file and a heading", () => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .trim()
      .replaceAll(" ", "-");
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(/```[^]*?```|`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        if (!existsSync(join(packageRoot, target))) return true;
        return (
          anchor &&
          !read(target)
            .match(/^#+ .*/gm)
            .map(slug)
            .includes(anchor)
        );
      })
      .map(([link]) => `${page} ${link}`),
  );
  expect(broken).toEqual([]);
});
