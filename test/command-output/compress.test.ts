import { countTokens } from "gpt-tokenizer";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compress } from "../../src/command-output/compress.ts";
import { makeProject } from "../support/project.ts";
import { seededRandom } from "../support/random.ts";
import { captured, capturedFolder } from "./captured.ts";

const LOG = "/tmp/canopy-answers-k3j4h5g6/a8s7d6f5.log";
const shorten = (command: string, shown: string) => compress({ command, shown, save: async () => LOG });
const numbered = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");

/** As Pi hands over long output: its last 2,000 lines, and a file. */
async function shortenCut(command: string, whole: string) {
  const shown = whole.trimEnd().split("\n").slice(-2000).join("\n").slice(-50_000);
  const wholeFile = join(makeProject({ "whole.log": whole }), "whole.log");
  return {
    shown,
    wholeFile,
    text: await compress({ command, shown, wholeFile }),
  };
}

test.each([
  ["jest-pass", "48 passed, 48 total"],
  ["vitest-pass", "48 passed (48)"],
  ["pytest-pass", "49 passed"],
  ["go-pass", "ok  \tshop/user"],
  ["cargo-pass", "49 passed; 0 failed"],
  ["rspec-pass", "49 examples, 0 failures"],
  ["cmake-pass", "Built target shop"],
  ["npm-install", "added 94 packages"],
  ["pip-install", "Successfully installed"],
  ["apt-install", "17 newly installed"],
  ["git-clone", "Cloning into"],
  ["git-commit", "50 files changed"],
  ["git-pull", "50 files changed"],
])("%s loses 70%% of its tokens and keeps its totals", async (name, totals) => {
  const { command, output } = captured(name);
  const text = await shorten(command, output);
  expect(text).toContain(totals);
  expect(text).toContain(`Full output: ${LOG}`);
  expect(countTokens(text) / countTokens(output)).toBeLessThanOrEqual(0.3);
});

test.each([
  ["jest-fail", ["order › sums lines", '+   "total": 41', "order.test.js:10:71", "1 failed, 48 passed"]],
  ["vitest-fail", ["order > sums lines", '+   "total": 41', "order.test.js:10:71", "1 failed | 48 passed"]],
  ["node-fail", ["41 == 42", "a.test.mjs:8:30", "ℹ pass 30", "ℹ fail 1"]],
  ["pytest-fail", ["E       assert 41 == 42", "test_order.py:11", "1 failed, 48 passed"]],
  ["pytest-dots", ["E       assert 41 == 42", "test_order.py:11", "1 failed, 48 passed"]],
  ["go-fail", ["=== RUN   TestSumsLines\n    a_test.go:12: total = 41, want 42", "FAIL\tshop/order"]],
  ["cargo-fail", ["src/lib.rs:63:5", "left: 41", "48 passed; 1 failed"]],
  ["rspec-fail", ["expected: 42", "order_spec.rb:10", "49 examples, 1 failure"]],
  ["make-fail", ["cc -o shop", "undefined reference to `missing'", "[Makefile:2: shop] Error 1"]],
  ["maven-fail", ["A.java:[1,28] incompatible types", "BUILD FAILURE"]],
  ["eslint-fail", ["'missing' is not defined", "user.js\n  1:1 warning no-var", "30 problems"]],
])("%s keeps its failure, also behind a script", async (name, parts) => {
  const { command, output } = captured(name);
  for (const each of [command, "./check.sh"]) {
    const text = (await shorten(each, output)) ?? output;
    for (const part of parts) expect(text).toContain(part);
  }
});

test.each(["gcc-warnings", "tsc-fail", "ruff-fail", "eslint-fail"])(
  "%s gets shorter and keeps every location",
  async (name) => {
    const { command, output } = captured(name);
    const text = await shorten(command, output);
    const locations = (some) => some.replace(/\p{Cc}\[\d+m/gu, "").match(/\d+:\d+/g);
    expect(locations(text)).toEqual(locations(output));
  },
);

test("CRLF gives the same text", async () => {
  for (const { command, output } of ["pytest-fail", "go-fail", "jest-pass"].map(captured)) {
    expect(await shorten("./check.sh", output.replaceAll("\n", "\r\n"))).toBe(await shorten(command, output));
  }
});

// No Docker daemon was at hand, so this follows BuildKit's plain format but was not captured.
test("a docker build keeps the step that failed", async () => {
  const output =
    numbered(30, (n) => `#${n} [${n}/31] COPY part${n} .\n#${n} DONE 0.1s\n`) +
    `#31 [31/31] RUN pip install -r needs.txt\n${numbered(20, (n) => `#31 0.${n} Collecting part${n}`)}#31 1.2 ERROR: No matching distribution found for part19`;
  expect((await shorten("docker build .", output)).split("\n").slice(0, -1)).toEqual([
    "#31 [31/31] RUN pip install -r needs.txt",
    "#31 0.19 Collecting part19",
    "#31 1.2 ERROR: No matching distribution found for part19",
  ]);
});

test.each([
  "cat log",
  "head -20 log",
  "cd a && git -C b diff",
  "git --no-pager log -p",
  "pytest -v 2>&1 | tail -60",
  "pytest -v |\n  grep PASSED | tee out",
  "make; sed -n '1,80p' log",
  "for f in *.log; do cat $f; done",
  "sudo bash -c 'cat log'",
  "docker logs web",
  "PI_RTK_BYPASS=1 pytest -v",
  "cd py && PI_RTK_BYPASS=1 pytest -v",
])("%j is left alone", async (command) => {
  expect(await shorten(command, captured("pytest-pass").output)).toBeUndefined();
});

test.each([
  "cd py && uv run python -m pytest -v 2>&1 | tee log",
  "cat > test_a.py <<'END'\nhead = 1\ncat\nEND\npytest -v",
  "git diff > p.patch; pytest -k 'a | cat' # then cat it",
  "pytest $(find . -name 'test_*')",
])("%j is compressed", async (command) => {
  expect(await shorten(command, captured("pytest-pass").output)).toMatch(/^=+ 49 passed/);
});

test("unknown output loses only codes, redraws and repeats", async () => {
  expect(await shorten("./build", "no such target\n")).toBeUndefined();
  expect(
    await shorten(
      "./report",
      numbered(100, (n) => `✓ row ${n}\n  detail  `),
    ),
  ).toBeUndefined();
  expect(await shorten("./build", "\x1b[31mred\x1b[0m\n10%\rerror: disk\r100%\r\n")).toBe("red\nerror: disk\n100%");
  expect(await shorten("./build", `${"waiting\n".repeat(100)}done`)).toMatch(
    /^waiting\n\[repeated 100 times\]\ndone\n\[Left out: 99 repeated lines/,
  );
});

test("a test that hangs is named", async () => {
  expect(await shorten("go test -v", `${captured("go-pass").output}=== RUN   TestHangs\n`)).toContain("TestHangs");
});

test("failures in the part that was cut off come back", async () => {
  const passing = numbered(3000, (n) => `test cart::case_${n} ... ok`);
  const whole = `a.c:(.text+0x1): undefined reference to \`gone'\n${captured("cargo-fail").output}${passing}`;
  const { text, wholeFile } = await shortenCut("cargo test", whole);
  for (const part of ["undefined reference", "src/lib.rs:63:5", "left: 41", "48 passed; 1 failed", wholeFile])
    expect(text).toContain(part);
});

test("cut output of an unknown program is left alone unless it hid a failure", async () => {
  const rows = numbered(5000, (n) => `row ${n}`);
  expect((await shortenCut("./job", rows)).text).toBeUndefined();
  expect((await shortenCut("./job", "x".repeat(1 << 20))).text).toBeUndefined();
  const { text } = await shortenCut(
    "./job",
    `${rows}Traceback (most recent call last):\n  File "a.py", line 3\nKeyError: 'x'\n${rows}`,
  );
  expect(text).toMatch(/File "a.py", line 3\nKeyError: 'x'\n[^]*\[… \d+ lines\][^]*row 4999\n\[Full output/);
});

test("more failures than fit are counted, and the first and the totals stay", async () => {
  const { text, shown } = await shortenCut(
    "./job",
    `${numbered(20_000, (n) => `a.c:${n}:1: error: bad ${n}`)}20000 errors`,
  );
  const listed = text.match(/error: bad/g).length;
  expect(text).toMatch(new RegExp(`^a.c:0:1[^]*20000 errors\n\\[${20_000 - listed} more lines about failures`));
  expect(text.length).toBeLessThan(shown.length);
});

test("wherever a failure stands it survives, and no text grows", async () => {
  const names = readdirSync(capturedFolder).map((file) => file.replace(/\.txt$/, ""));
  for (let seed = 0; seed < 100; seed++) {
    const { below, pick } = seededRandom(seed);
    const { command, output } = captured(pick(names));
    const lines = output.split("\n").slice(0, 1 + below(150));
    const failure =
      pick(["", "  ", "    "]) + pick(["ld: error: no symbol _x", "TypeError: x is null", "a.c:3:1: error: bad"]);
    lines.splice(below(lines.length), 0, failure);
    const filler = seed % 5 === 0 && numbered(2500, (n) => `step ${n}`);
    const whole = lines.join("\n");
    const { shown, text = shown } = filler
      ? await shortenCut(command, `${whole}\n${filler}`)
      : { shown: whole, text: await shorten(command, whole) };
    expect(text).toContain(failure);
    expect(countTokens(text)).toBeLessThanOrEqual(countTokens(shown));
  }
});
