// A relation as a graph.
import { toDot, toMermaid } from "../../analysis/diagrams.ts";
import { trimmer } from "../../analysis/graph-focus.ts";
import { type EdgeType, type Graph, GraphBuilder } from "../../analysis/graph.ts";
import type { Layout } from "../framework/layout.ts";
import type { Inquiry } from "../navigation/inquiry.ts";
import { type Arguments, DEFAULT_MAX_NODES, type RelationName } from "./answer.ts";
import type { Section } from "./inquire.ts";
import type { Finding, Referent } from "./relations.ts";
import { type Listed, isOutward } from "./rows.ts";

const GRAPH_TYPES: Record<RelationName, Graph["type"]> = {
  references: "references",
  impact: "references",
  callers: "calls",
  callees: "calls",
  path: "calls",
  importers: "imports",
  dependencies: "imports",
  implementations: "inheritance",
};

export const GRAPH_FORMATS = {
  graph: {
    write: (graph: Graph, notes: readonly string[] = []) => JSON.stringify({ ...graph, notes }),
    fileExtension: "json",
  },
  mermaid: { write: toMermaid, fileExtension: "mmd" },
  dot: { write: toDot, fileExtension: "dot" },
};

function edgeTypeOf({ role, to, enclosing }: Finding): EdgeType {
  if (role !== "supertype")
    return role === "call" ? "calls" : role === "import" ? "imports" : role === "override" ? "overrides" : "references";
  const isContract = (kind: string | undefined) => kind === "interface" || kind === "trait";
  return to.is === "symbol" && isContract(to.definition.kind) && !isContract(enclosing?.kind)
    ? "implements"
    : "inherits";
}

/** The nodes nearest to the subjects, up to the limit. Edges point from the site to what it refers to. */
export function graphOf(inquiry: Inquiry, sections: readonly Section[], listed: readonly Listed[], args: Arguments) {
  const { relation = "references", maxNodes = DEFAULT_MAX_NODES } = args;
  const type = GRAPH_TYPES[relation];
  const builder = new GraphBuilder(inquiry.codebase, (path) => inquiry.display(path));
  const placed = <Vertex extends { node: object }>(vertex: Vertex, distance: number) => {
    const node: { distance?: number } = vertex.node;
    node.distance = Math.min(node.distance ?? Infinity, distance);
    return vertex;
  };
  const vertexOf = (to: Referent) =>
    to.is === "symbol"
      ? builder.definition(to.definition)
      : to.is === "file"
        ? builder.file(to.path)
        : builder.outside(to.name, to.is);

  for (const subject of sections.flatMap(({ subjects }) => subjects)) {
    if (subject.is === "symbol") placed(vertexOf(subject), 0);
    else if (subject.is === "file" && type === "imports") placed(builder.file(subject.path), 0);
  }
  for (const { finding, line } of listed) {
    const { file, enclosing, depth, confidence } = finding;
    const from = enclosing && type !== "imports" ? builder.definition(enclosing) : builder.file(file.path, file);
    const [fromDistance, toDistance] = isOutward(relation) ? [depth - 1, depth] : [depth, depth - 1];
    builder.link(
      placed(from, fromDistance),
      placed(vertexOf(finding.to), toDistance),
      edgeTypeOf(finding),
      line,
      confidence,
    );
  }
  const whole = builder.finish(type, {});
  const { nodes, edges } = whole;
  whole.metadata = { totalNodes: nodes.length, totalEdges: edges.length };
  const notes =
    nodes.length > maxNodes
      ? [`The graph has the ${maxNodes} nearest of ${nodes.length} nodes; the option "maxNodes" sets that.`]
      : [];
  return { graph: nodes.length > maxNodes ? trimmer(whole)(maxNodes) : whole, notes };
}

/** `failures` are those of the targets, which a graph has no place for. */
export function graphLayout(graph: Graph, format: keyof typeof GRAPH_FORMATS, failures: readonly string[]): Layout {
  const { write, fileExtension } = GRAPH_FORMATS[format];
  const size = graph.nodes.length;
  const trim = trimmer(graph);
  return {
    size,
    fileExtension,
    text: (count, remarks) => write(count === size ? graph : trim(count), [...failures, ...remarks]),
    describeCut: (count) => `Showing the ${count} nearest of ${graph.metadata.totalNodes} nodes.`,
  };
}
