// A graph as one self-contained page for people. Its script is src/page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../package-root.ts";
import type { PageData, PageEdge, PageNode } from "../page/data.ts";
import type { Graph } from "./graph.ts";

const WORDING: Record<Graph["type"], [title: string, outgoing: string, incoming: string]> = {
  calls: ["Call graph", "Calls", "Called by"],
  imports: ["Import graph", "Imports", "Imported by"],
  inheritance: ["Inheritance graph", "Supertypes", "Subtypes"],
  references: ["References", "Uses", "Used by"],
};

function dataOf(graph: Graph, notes: readonly string[]): PageData {
  const inProject = graph.nodes.filter(({ file }) => file !== undefined);
  const files = [...new Set(inProject.map(({ file }) => file!))];
  const fileIndexes = new Map(files.map((file, index) => [file, index]));
  const indexes = new Map(inProject.map(({ id }, index) => [id, index]));
  const nodes = inProject.map(({ file, name, type, line }): PageNode => {
    const index = fileIndexes.get(file!)!;
    return type === "file" ? [index] : [index, name, type, line];
  });
  const edges = graph.edges
    .filter(({ from, to }) => indexes.has(from) && indexes.has(to))
    .map(({ from, to, confidence }): PageEdge => {
      const ends = [indexes.get(from)!, indexes.get(to)!] as const;
      return confidence === "possible" ? [...ends, 1] : [...ends];
    });
  const leftOut = graph.edges.length - edges.length;
  const note = leftOut > 0 ? [`Not drawn: ${leftOut} links to what is outside the project or unresolved.`] : [];
  const [title, ...directions] = WORDING[graph.type];
  return { title, directions, files, nodes, edges, notes: [...note, ...notes] };
}

export function toHtml(graph: Graph, notes: readonly string[] = []): string {
  const read = (path: string) => readFileSync(join(packageRoot, path), "utf8");
  // With no `<` in it, no name can end its script element.
  const data = JSON.stringify(dataOf(graph, notes)).replaceAll("<", "\\u003c");
  const scripts = `<script id="data" type="application/json">${data}</script>\n<script>${read("dist/graph-page.js")}</script>`;
  return read("src/page/graph-page.html").replace("<!-- scripts -->", () => scripts);
}
