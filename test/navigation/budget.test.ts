import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { listedParameters } from "../../src/tools/framework/catalogue.ts";
import { loadTool } from "../../src/tools/index.ts";
import { project } from "./support.ts";

const callers = Array.from({ length: 400 }, (_, i) => `def user_${i}(): return hub(${i})`);
const guesses = Array.from({ length: 40 }, (_, i) => `def guess_${i}(x): x.rare()`);
const { refs, show } = project({
  "lib.py": "def hub(n): pass\nclass K:\n    def rare(self): pass\n",
  "use.py": ["from lib import hub, K", ...callers, ...guesses, "K().rare()"].join("\n"),
});

test("S2: following the offsets shows each of 400 callers once, within the budget", async () => {
  const seen = [];
  for (let offset; !Number.isNaN(offset);) {
    const { text, plain } = await refs("callers", "hub", { maxTokens: offset ? 2500 : 500, offset });
    expect(countTokens(text)).toBeLessThanOrEqual(offset ? 2500 : 500);
    expect(text).toContain("of 400");
    expect(text).not.toMatch(/ \d+\|/);
    seen.push(...(plain.match(/(?<=\|).*/g) ?? []));
    offset = Number(/continue with offset=(\d+)/.exec(text)?.[1]);
  }
  expect(seen).toEqual(callers);
});

test("a large answer does not crowd out the targets after it", async () => {
  const { text } = await refs("callers", ["hub", "rare", "nothing"], { maxTokens: 500 });
  expect(countTokens(text)).toBeLessThanOrEqual(500);
  expect(text).toMatch(/400 call sites[^]*more at offset=\d+[^]*K\(\)\.rare\(\)[^]*"nothing" not found/);
});

test("the text has only the first possible rows unless it is asked for more; the answer has all", async () => {
  const { text, answer } = await refs("callers", "rare");
  expect(text).toContain("1 call site, 40 possible");
  expect(text).toContain("Showing 1-13 of 41; continue with offset=13.");
  expect(answer.results).toHaveLength(41);
  expect((await refs("callers", "rare", { limit: 100 })).text).toContain("guess_39");
});

test("JSON stays whole within the budget", async () => {
  for (const format of ["json", "graph"]) {
    const { text } = await refs("impact", "hub", { format, maxTokens: 600 });
    expect(countTokens(text)).toBeLessThanOrEqual(600);
    expect(JSON.parse(text).notes.join()).toMatch(/of 40[01]/);
  }
});

test("a long source is cut with the range that continues it", async () => {
  const { text, plain } = await show(["use.py", "K"], { maxTokens: 400 });
  expect(countTokens(text)).toBeLessThanOrEqual(400);
  expect(plain).toContain("3|    def rare");
  const [, last, rest] = /(\d+)\|.*\n… the rest is (\S+)/.exec(plain);
  expect((await show(rest)).answer.results[0].startLine).toBe(Number(last) + 1);
});

test("both tools together cost Pi's request at most 480 tokens", async () => {
  const tools = await Promise.all(["code_refs", "code_show"].map(loadTool));
  const texts = tools.map((tool) => {
    const { name, description, promptSnippet } = tool;
    return `${JSON.stringify({ name, description, parameters: listedParameters(tool) })}- ${name}: ${promptSnippet}`;
  });
  expect(countTokens(texts.join("\n"))).toBeLessThanOrEqual(480);
});
