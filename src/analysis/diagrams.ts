// A graph as Mermaid or DOT. Nodes get numbered ids, so that names from the source appear only as escaped labels.
import type { Graph, GraphEdge, GraphNode } from "./graph.ts";

const labelLines = ({ name, file, line, type }: GraphNode) =>
  type === "file" ? [name] : [name, file === undefined ? `(${type})` : `${file}:${line}`];

const edgeLabel = ({ type, confidence }: GraphEdge) =>
  confidence === "possible" ? "possible" : type === "implements" ? type : "";

const withoutControls = (text: string) => text.replace(/[\p{Cc}\u2028\u2029]/gu, " ");

function idsOf(graph: Graph): (id: string) => string {
  const numbers = new Map(graph.nodes.map(({ id }, index) => [id, index]));
  return (id) => `n${numbers.get(id)}`;
}

/** Mermaid reads HTML and Markdown in labels, so even the underscores of `__init__` need their codes. */
const mermaidText = (text: string) =>
  withoutControls(text).replace(
    /[^\p{L}\p{N} ./:()_-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?!\d)/gu,
    (character) => `#${character.codePointAt(0)};`,
  );

export function toMermaid(graph: Graph, remarks: readonly string[] = []): string {
  const id = idsOf(graph);
  return [
    "flowchart LR",
    ...graph.nodes.map((node) => `  ${id(node.id)}["${labelLines(node).map(mermaidText).join("<br>")}"]`),
    ...graph.edges.map((edge) => {
      const label = edgeLabel(edge);
      return `  ${id(edge.from)} ${label ? `-.->|${label}|` : "-->"} ${id(edge.to)}`;
    }),
    // `%%{` would start a directive, even within a comment.
    ...remarks.map((remark) => `%% ${withoutControls(remark).replaceAll("%{", "% {")}`),
  ].join("\n");
}

const dotText = (text: string) => withoutControls(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");

export function toDot(graph: Graph, remarks: readonly string[] = []): string {
  const id = idsOf(graph);
  return [
    `digraph ${graph.type} {`,
    "  rankdir=LR;",
    "  node [shape=box];",
    ...graph.nodes.map((node) => `  ${id(node.id)} [label="${labelLines(node).map(dotText).join("\\n")}"];`),
    ...graph.edges.map((edge) => {
      const label = edgeLabel(edge);
      return `  ${id(edge.from)} -> ${id(edge.to)}${label && ` [style=dashed, label="${label}"]`};`;
    }),
    ...remarks.map((remark) => `  // ${withoutControls(remark)}`),
    "}",
  ].join("\n");
}
