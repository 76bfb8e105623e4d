import { Nudger } from "../../src/hosts/pi/nudges.ts";

const active = ["code_map", "code_refs", "search_codebase"];
const long = "line\n".repeat(400);
const advised = (tool, input, output = long) => new Nudger().nudgeFor({ tool, input, output }, active)?.split(" ")[1];

test.each([
  ["grep -rn loadAll src", "code_refs"],
  ["cd app && rg -t py 'load_all\\(' | head", "code_refs"],
  ["git grep -n 'class Door'", "search_codebase"],
  ["find . -name '*.go'", "code_map"],
  ["ls -laR", "code_map"],
  ["cat src/big.ts", "code_map"],
  ["grep -rn 'connection refused' .", undefined],
  ["grep TODO -r .", undefined],
  ["grep maxRetries config.yaml", undefined],
  ["npm test | grep loadAll", undefined],
  ["grep -rl loadAll . | xargs sed -i s/a/b/", undefined],
  ["find . -name '*.py' -delete", undefined],
  ["cat a.ts > b.ts", undefined],
  ["git diff", undefined],
])("bash %j: %s", (command, tool) => expect(advised("bash", { command })).toBe(tool));

test("grep, find and read", () => {
  expect(advised("grep", { pattern: "def\\s+ring" })).toBe("search_codebase");
  expect(advised("grep", { pattern: "loadAll", glob: "*.md" })).toBeUndefined();
  expect(advised("find", { pattern: "**/*.rs" })).toBe("code_map");
  expect(advised("read", { path: "a.py" })).toBe("code_map");
  expect(advised("read", { path: "a.py" }, "short")).toBeUndefined();
  expect(advised("read", { path: "a.py", offset: 400 })).toBeUndefined();
  expect(advised("read", { path: "a.py" }, `${long}\nOutline (read one with symbol):`)).toBeUndefined();
});

test("a nudge does not repeat within 60 s, and never names an inactive tool", () => {
  const nudger = new Nudger();
  const call = { tool: "grep", input: { pattern: "loadAll" }, output: "" };
  expect(nudger.nudgeFor(call, ["code_map"], 0)).toBeUndefined();
  expect([0, 59_999, 60_000].map((now) => Boolean(nudger.nudgeFor(call, active, now)))).toEqual([true, false, true]);
});
