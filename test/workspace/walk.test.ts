import { jest } from "@jest/globals";
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createCancelFlag, requestCancel } from "../../src/cancel.ts";
import { exclusionsFor } from "../../src/workspace/exclusions.ts";
import { Walker } from "../../src/workspace/walker.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { git, makeProject, makeRepository, writeFiles } from "../support/project.ts";
import { seededRandom } from "../support/random.ts";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const everything = exclusionsFor("", [], Infinity);

async function walk(root, options = {}) {
  const { files, skipped } = await new Workspace(root).walk(options);
  return {
    files: files.filter((file) => !/(^|\/)\./.test(file)),
    skipped: Object.fromEntries(skipped.map(({ file, reason }) => [file, reason])),
  };
}

/** Makes every timestamp look old, so that the walker trusts what it remembers. */
function pretendTimePassed() {
  const now = Date.now;
  jest.spyOn(Date, "now").mockImplementation(() => now() + 60_000);
}
afterEach(() => jest.restoreAllMocks());

test("lists every file in the order of its path", async () => {
  const paths = ["a.py", "a/b.py", "a-b/c.txt", "a0", "Z.md", "größe x/z.py", "..odd/x", "back\\slash"];
  expect((await new Workspace(makeProject(empty(...paths))).walk()).files).toEqual(paths.sort());
});

test("leaves out the default folders at any depth, and says so", async () => {
  const root = makeProject(empty("a/node_modules/x.js", "vendor/x.go", "build/x.c", ".hg/x", "a/dist", "distant/x"));
  expect(await walk(root)).toEqual({
    files: ["a/dist", "distant/x"],
    skipped: {
      "a/node_modules/": "excluded by default",
      "vendor/": "excluded by default",
      "build/": "excluded by default",
    },
  });
});

describe("ignore files", () => {
  test("nest, and a deeper one overrules", async () => {
    const root = makeProject({
      ".gitignore": "*.log\ngen/\n/top.py",
      "sub/.gitignore": "!keep.log\n!gen/\n/local.py",
      ...empty("top.py", "gen/a.py", "local.py", "sub/top.py", "sub/local.py", "sub/keep.log"),
      ...empty("sub/gen/deep/a.py", "sub/gen/b.log"),
    });
    expect((await walk(root)).files).toEqual(["local.py", "sub/gen/deep/a.py", "sub/keep.log", "sub/top.py"]);
  });

  test.each([
    ["CRLF and a BOM", "\ufeffa.py\r\nb/\r\n"],
    ["UTF-16", Buffer.from("\ufeffa.py\r\nb/\r\n", "utf16le")],
  ])("may be saved with %s", async (_, content) => {
    const root = makeProject({ ".gitignore": content, ...empty("a.py", "b/x.py", "c.py") });
    expect(await walk(root)).toEqual({
      files: ["c.py"],
      skipped: { "a.py": "ignored by git", "b/": "ignored by git" },
    });
  });

  test("include the repository's own, and stop at a nested repository", async () => {
    const root = makeRepository({ ".gitignore": "*.gen" });
    writeFiles(root, { ".git/info/exclude": "mine.py", ...empty("mine.py", "inner/mine.py", "inner/a.gen") });
    git(join(root, "inner"), "init");
    expect((await walk(root)).files).toEqual(["inner/a.gen", "inner/mine.py"]);
  });
});

describe("build folders", () => {
  test("keep what git tracks, ignored or not, and nothing else", async () => {
    const root = makeRepository({ ".gitignore": "target/", ...empty("src/build/größe.py", "src/build/vendor/x.py") });
    writeFiles(root, empty("src/build/out.py", "src/build/tmp/x.py", "target/kept.rs", "build/out.py"));
    git(root, "add", "--force", "target/kept.rs");
    const untracked = "build output, not tracked by git";
    expect(await walk(root)).toEqual({
      files: ["src/build/größe.py", "target/kept.rs"],
      skipped: {
        "build/": untracked,
        "src/build/out.py": untracked,
        "src/build/tmp/": untracked,
        "src/build/vendor/": "excluded by default",
      },
    });
    expect((await walk(root, { excludeDirs: ["build"] })).files).toEqual(["target/kept.rs"]);
    expect((await walk(join(root, "src"))).files).toEqual(["build/größe.py"]);
  });

  test("follow the index from one walk to the next", async () => {
    const root = makeRepository(empty("build/a.py"));
    const workspace = new Workspace(root);
    pretendTimePassed();
    writeFiles(root, empty("build/b.py"));
    expect((await workspace.walk()).files).toEqual(["build/a.py"]);
    git(root, "add", "build/b.py");
    rmSync(join(root, "build/a.py"));
    expect((await workspace.walk()).files).toEqual(["build/b.py"]);
  });

  test("say when git could not tell", async () => {
    const root = makeRepository(empty("build/a.py"));
    writeFiles(root, { ".git/index": "damaged" });
    expect((await walk(root)).skipped["build/"]).toMatch(/tracked source is unknown \(git ls-files failed/);
  });
});

test("outside git, a line that hides the whole root does not apply", async () => {
  const files = { ".gitignore": "*.o\r\n/*\r\n!/debian/\r\n", "a.c": "", "a.o": "", "debian/b.c": "" };
  expect((await walk(makeProject(files))).files).toEqual(["a.c", "debian/b.c"]);
  expect((await walk(makeRepository(files))).files).toEqual(["debian/b.c"]);
});

describe("a folder named explicitly", () => {
  test.each([
    ["excluded by default", { ".gitignore": "" }, "node_modules/pkg"],
    ["a build folder", {}, "build"],
    ["in excludeDirs", { ".tree-sitter.json": '{"excludeDirs": ["gen"]}' }, "gen/v1"],
    ["below an ignored folder", { ".gitignore": "out/\nlib/" }, "out/pkg"],
    ["emptied by a rule above", { ".gitignore": "out/*" }, "out"],
    ["emptied by its own rule", { "env/.gitignore": "*" }, "env"],
  ])("is walked though %s", async (_, files, scope) => {
    const root = makeRepository(files);
    writeFiles(root, empty(`${scope}/a.js`, `${scope}/lib/b.js`, `${scope}/node_modules/c.js`));
    expect((await walk(root, { scope })).files).toEqual([`${scope}/a.js`, `${scope}/lib/b.js`]);
  });

  test("is still subject to the rules above it", async () => {
    const root = makeProject({ ".gitignore": "*.min.js", ...empty("a/b/x.js", "a/b/x.min.js", "a/y.js") });
    expect((await walk(root, { scope: "a/b" })).files).toEqual(["a/b/x.js"]);
  });
});

test.each(["gen", "gen/", "src/a/gen", "./a/gen", "a\\gen", "**/g*n/**"])("excludeDirs takes %s", async (pattern) => {
  const root = makeProject(empty("src/a/gen/x.py", "src/a/y.py"));
  expect(await walk(root, { scope: "src", excludeDirs: [pattern] })).toEqual({
    files: ["src/a/y.py"],
    skipped: { "src/a/gen/": "in excludeDirs" },
  });
});

test("excludeDirs matches an accented name in either Unicode form", async () => {
  const root = makeProject(empty("a/größe/x.py".normalize("NFC"), "b/größe/x.py".normalize("NFD"), "y.py"));
  expect((await walk(root, { excludeDirs: ["größe"] })).files).toEqual(["y.py"]);
});

test("maxDepth counts folders below the scope", async () => {
  const root = makeProject(empty("s/a", "s/1/b", "s/1/2/c"));
  expect((await walk(root, { scope: "s", maxDepth: 0 })).files).toEqual(["s/a"]);
  expect(await walk(root, { scope: "s", maxDepth: 1 })).toEqual({
    files: ["s/1/b", "s/a"],
    skipped: { "s/1/2/": "deeper than maxDepth" },
  });
});

test("follows no symbolic link and opens no pipe", async () => {
  const root = join(makeProject(empty("in/real.py", "other.py")), "in");
  symlinkSync(".", join(root, "loop"));
  symlinkSync("real.py", join(root, "twin.py"));
  symlinkSync("../other.py", join(root, "out.py"));
  execFileSync("mkfifo", [join(root, "pipe.py"), join(root, ".gitignore")]);
  const link = "symbolic link";
  expect(await walk(root)).toEqual({
    files: ["real.py"],
    skipped: {
      loop: link,
      "twin.py": link,
      "out.py": link,
      "pipe.py": "not a regular file",
      ".gitignore": "not a regular file",
    },
  });
});

test("a nested work tree belongs to itself alone", async () => {
  const root = makeRepository(empty("a.py"));
  git(root, "worktree", "add", "wt/x");
  writeFiles(root, empty("wt/x/only-here.py"));
  expect(await walk(root)).toEqual({ files: ["a.py"], skipped: { "wt/x/": "another git work tree" } });
  expect((await walk(join(root, "wt/x"))).files).toEqual(["a.py", "only-here.py"]);
  expect((await walk(root, { scope: "wt/x" })).files).toEqual(["wt/x/a.py", "wt/x/only-here.py"]);
});

test("an unreadable folder is reported and costs nothing else", async () => {
  const root = makeProject(empty("a.py", "locked/b.py"));
  chmodSync(root, 0o755);
  chmodSync(join(root, "locked"), 0);
  // Root may read anything, so the walk runs in a process that can give that up.
  const script = `
    const { listFolder } = await import(${JSON.stringify(new URL("../../src/workspace/listing.ts", import.meta.url))});
    if (process.getuid() === 0) process.setuid(65534);
    console.log(JSON.stringify(listFolder(process.argv[1], "locked/", { files: [] }).skipped));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script, root], { encoding: "utf8" });
  chmodSync(join(root, "locked"), 0o755);
  expect(JSON.parse(output)).toEqual([{ file: "locked/", reason: "unreadable: permission denied" }]);
});

test("a huge tree is refused outside git only", async () => {
  const files = empty("a/1", "a/2", "b/1", "b/2");
  const walkWithLimit = (root) => new Walker(root, { entriesOutsideGit: 3 }).walk(everything);
  await expect(walkWithLimit(makeProject(files))).rejects.toThrow(/not a git repository.*over 3 files.*excludeDirs/);
  expect((await walkWithLimit(makeRepository(files))).files).toHaveLength(4);
});

test("stops when cancelled", async () => {
  const cancel = createCancelFlag();
  requestCancel(cancel);
  await expect(walk(makeProject(empty("a")), { cancel })).rejects.toThrow("Cancelled");
});

describe("on random trees", () => {
  const folders = ["a", "b", "c d", "[e]"];
  const patterns = [
    ...["*.x", "!*.x", "!2.y", "[12].*", "?.z  ", "1\\.x", "*\n!*/\n!*.z", "#a"],
    ...["a", "a/", "!a/", "/b", "!b", "b/*.y", "**/a/b", "a/**", "a/**/3.z", "c d/", "c\\ d", "?e?", "\\[e\\]/"],
  ];
  const randomFolder = ({ below, pick }) => Array.from({ length: below(4) }, () => `${pick(folders)}/`).join("");
  const randomFile = (random) => ({ [randomFolder(random) + random.pick(["1.x", "2.y", "3.z"])]: "" });
  const randomRules = (random) => ({
    [`${randomFolder(random)}.gitignore`]: `${random.pick(patterns)}\n${random.pick(patterns)}`,
  });
  function randomTree(random) {
    const root = makeRepository();
    for (let i = 0; i < 70; i++) writeFiles(root, i < 60 ? randomFile(random) : randomRules(random));
    return root;
  }

  test("finds what git finds", async () => {
    for (let seed = 0; seed < 25; seed++) {
      const root = randomTree(seededRandom(seed));
      const listed = git(root, "ls-files", "-zo", "--exclude-per-directory=.gitignore").split("\0").slice(0, -1);
      expect({ seed, files: (await new Workspace(root).walk()).files }).toEqual({ seed, files: listed.sort() });
    }
  });

  test("a pool of threads finds what one thread does", async () => {
    const root = randomTree(seededRandom(4));
    const alone = await new Walker(root).walk(everything);
    expect(alone.files.length).toBeGreaterThan(5);
    expect(await new Walker(root, { entriesBeforeFanOut: 1 }).walk(everything)).toEqual(alone);
  });

  test.each(["at once", "long after"])("a walk repeated %s equals a first one", async (when) => {
    const random = seededRandom(7);
    const root = randomTree(random);
    const workspace = new Workspace(root);
    if (when === "long after") pretendTimePassed();
    for (let step = 0; step < 80; step++) {
      // Lets the kernel's coarse clock tick, as it would have in the time that we pretend has passed.
      if (when === "long after") await new Promise((wake) => setTimeout(wake, 12));
      const [from, to] = [0, 1].map(() => join(root, randomFolder(random), random.pick(folders)));
      const canMove = existsSync(from) && !existsSync(to) && existsSync(join(to, "..")) && !to.startsWith(from);
      if (canMove) renameSync(from, to);
      else if (random.below(8) === 0) rmSync(from, { recursive: true, force: true });
      else writeFiles(root, random.pick([randomFile, randomRules])(random));
      expect(await workspace.walk()).toEqual(await new Workspace(root).walk());
    }
  });
});
