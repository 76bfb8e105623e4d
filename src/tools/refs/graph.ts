// A relation as a graph.
import { toDot, toMermaid } from "../../analysis/diagrams.ts";
import { type EdgeType, type Graph, GraphBuilder, type GraphNode } from "../../analysis/graph.ts";
import { surestFirst } from "../../analysis/reach.ts";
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

function withFirstNodes(graph: Graph, count: number): Graph {
  const nodes = graph.nodes.slice(0, count);
  const ids = new Set(nodes.map(({ id }) => id));
  return { ...graph, nodes, edges: graph.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
}

/** The nodes nearest to the subjects, up to the limit. Edges point from the site to what it refers to. */
export function graphOf(inquiry: Inquiry, sections: readonly Section[], listed: readonly Listed[], args: Arguments) {
  const { relation = "references", maxNodes = DEFAULT_MAX_NODES } = args;
  const type = GRAPH_TYPES[relation];
  const builder = new GraphBuilder(inquiry.codebase, (path) => inquiry.display(path));
  // Under a limit, the subjects stay first, then what is resolved, then what is nearest.
  const kept = new Set<GraphNode>();
  const keep = <Vertex extends { node: GraphNode }>(vertex: Vertex) => (kept.add(vertex.node), vertex);
  const vertexOf = (to: Referent) =>
    to.is === "symbol"
      ? builder.definition(to.definition)
      : to.is === "file"
        ? builder.file(to.path)
        : builder.outside(to.name, to.is);

  for (const subject of sections.flatMap(({ subjects }) => subjects)) {
    if (subject.is === "symbol") keep(vertexOf(subject));
    else if (subject.is === "file" && type === "imports") keep(builder.file(subject.path));
  }
  for (const { finding, line } of relation === "path" ? listed : [...listed].sort(surestFirst)) {
    const { file, enclosing, confidence } = finding;
    const from = enclosing && type !== "imports" ? builder.definition(enclosing) : builder.file(file.path, file);
    const to = vertexOf(finding.to);
    for (const vertex of isOutward(relation) ? [from, to] : [to, from]) keep(vertex);
    builder.link(from, to, edgeTypeOf(finding), line, confidence);
  }
  const { edges } = builder.finish(type, {});
  const nodes = [...kept];
  const whole = { type, nodes, edges, metadata: { totalNodes: nodes.length, totalEdges: edges.length } };
  const notes =
    nodes.length > maxNodes
      ? [`The graph has the ${maxNodes} nearest of ${nodes.length} nodes; the option "maxNodes" sets that.`]
      : [];
  return { graph: withFirstNodes(whole, maxNodes), notes };
}

/** `failures` are those of the targets, which a graph has no place for. */
export function graphLayout(graph: Graph, format: keyof typeof GRAPH_FORMATS, failures: readonly string[]): Layout {
  const { write, fileExtension } = GRAPH_FORMATS[format];
  const size = graph.nodes.length;
  return {
    size,
    fileExtension,
    text: (count, remarks) => write(withFirstNodes(graph, count), [...failures, ...remarks]),
    describeCut: (count) => `Showing the ${count} nearest of ${graph.metadata.totalNodes} nodes.`,
  };
}
