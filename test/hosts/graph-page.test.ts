import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { canopy, runTool } from "../support/canopy.ts";
import { makeProject } from "../support/project.ts";

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));
if (!executablePath)
  process.stderr.write("Left out: the graph page's tests in a browser, as chromium is not on PATH.\n");

const HOSTILE = "<!--<script><img src=x onerror=document.title=1>";
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const project = () =>
  makeProject({
    "horn/horn.py": `def ring(): pass\n${many(60, (index) => `def spare${index}(): ring()\n`).join("")}`,
    "door/door.py": "from horn.horn import ring\ndef knock(): ring()\n",
    [`door/${HOSTILE}.py`]: "def odd(): print()\n",
  });

test("a model is given the page's path, not the page", async () => {
  const { text } = await runTool("tree_sitter_graph", { graph_type: "calls", format: "html" }, project());
  expect(readFileSync(/^Everything is in (.*\.html)$/.exec(text)[1], "utf8")).toMatch(/^<!doctype html>/);
});

(executablePath ? test : test.skip)("the page searches, zooms and collapses, and loads nothing", async () => {
  const file = join(makeProject(), "graph.html");
  writeFileSync(file, canopy(["graph", "calls", project(), "--format", "html"]).stdout);
  const args = ["--disable-background-networking", "--disable-component-update"];
  const browser = await chromium.launch({ executablePath, args });
  try {
    const page = await browser.newPage();
    const [errors, requests] = [[], []];
    page.on("pageerror", (error) => errors.push(error)).on("request", (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    // Cytoscape keeps its instance on the container.
    const inGraph = (read) => page.evaluate(`(${read})(document.getElementById("canvas")._cyreg.cy)`);
    const labels = () => inGraph((graph) => graph.nodes().map((node) => node.data("label")));
    expect(await labels()).toEqual(expect.arrayContaining(["horn/", "horn.py (61)"]));

    await page.fill("#search", "RING");
    await page.press("#search", "Enter");
    expect(await page.textContent("#panel")).toContain("Called by (first 50 of 61)");
    expect(await labels()).toContain("spare7");

    const zoom = await inGraph((graph) => graph.zoom());
    await page.click("#zoom-in");
    expect(await inGraph((graph) => graph.zoom())).toBeGreaterThan(zoom);

    await page.fill("#search", "horn");
    await page.press("#search", "Enter");
    await page.getByText("Collapse", { exact: true }).click();
    expect(await labels()).toContain("horn/ (61)");
    expect(await labels()).not.toContain("spare7");

    await page.fill("#search", "<img");
    expect(await page.textContent("#panel")).toContain(HOSTILE);
    expect([await page.title(), errors, requests]).toEqual(["Call graph", [], [pathToFileURL(file).href]]);
  } finally {
    await browser.close();
  }
});
