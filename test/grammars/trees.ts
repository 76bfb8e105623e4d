import { addon } from "../../src/native/addon.ts";
import { extractText } from "../../src/native/extract.ts";

const plans = new Map();

function parse(grammar: string, source: string, query = "(_) @node") {
  const key = `${grammar} ${query}`;
  if (!plans.has(key)) plans.set(key, addon().createPlan({ language: grammar, grammar, facts: "", queries: [query] }));
  const slab = extractText(plans.get(key), source);
  if (slab.statusDetail) throw new Error(`Not parsed: ${slab.status} (${slab.statusDetail})`);
  return slab;
}

export const errorLines = (grammar: string, source: string) => parse(grammar, source).errorLines;

/** The text of each capture. The source must have no syntax errors. */
export function captured(grammar: string, source: string, query: string) {
  const slab = parse(grammar, source, query);
  expect(slab.errorLines).toEqual([]);
  return slab.captures().map((capture) => capture.text);
}

/** The named nodes, indented by depth, with the text of each name. Nodes of the `omitted` types go with their children. */
export function outline(grammar: string, source: string, omitted: string[] = []) {
  const slab = parse(grammar, source);
  expect(slab.errorLines).toEqual([]);
  const nodes = slab.captures().toSorted((a, b) => a.start - b.start || b.end - a.end);
  const lines = [];
  let ancestors = [];
  for (const node of nodes) {
    ancestors = [...ancestors.filter((ancestor) => ancestor.end >= node.end), node];
    if (ancestors.some(({ nodeType }) => omitted.includes(nodeType))) continue;
    const name = node.nodeType.endsWith("identifier") ? ` ${node.text}` : "";
    lines.push("  ".repeat(ancestors.length - 1) + node.nodeType + name);
  }
  return lines.join("\n");
}

/** Each row is a source, its plain twin, and the types of the nodes that only the source has. */
export function testTwins(grammar: string, rows: [string, string, ...string[]][], alwaysOmitted: string[] = []) {
  test.each(rows.map(([source, twin, ...omitted]) => ({ source, twin, omitted })))(
    "$source has the shape of its twin",
    ({ source, twin, omitted }) => {
      const expected = outline(grammar, `${twin}\n`, alwaysOmitted);
      const saved = [`${source}\n`, `\uFEFF${source}\n`.replaceAll("\n", "\r\n")];
      for (const text of saved) expect(outline(grammar, text, [...alwaysOmitted, ...omitted])).toBe(expected);
    },
  );
}

/** Each row is a source, a query and what it must capture. */
export function testCaptures(grammar: string, rows: [string, string, string[]][]) {
  test.each(rows)("%j gives what %s asks for", (source, query, expected) => {
    expect(captured(grammar, `${source}\n`, query)).toEqual(expected);
  });
}
