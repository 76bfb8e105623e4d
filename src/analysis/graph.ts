// The graph format, and the gathering of nodes and edges into it.
import type { Definition, SourceFile } from "../native/facts/index.ts";
import type { Codebase } from "./codebase.ts";
import { kindOf, qualifiedName } from "./naming.ts";

export type GraphType = "calls" | "imports" | "inheritance";
export type EdgeType = "calls" | "imports" | "inherits" | "implements" | "references" | "overrides";
export type Confidence = "resolved" | "possible";

export interface GraphNode {
  id: string;
  /** A kind of definition, `file`, `external`, or `unresolved` for what could not be found. */
  type: string;
  name: string;
  /** Absent for what lies outside the project. */
  file?: string;
  line?: number;
  endLine?: number;
}

export interface GraphEdge {
  from: string;
  to: string;
  type: EdgeType;
  lines: number[];
  confidence: Confidence;
}

export interface Graph {
  type: GraphType | "references";
  nodes: GraphNode[];
  edges: GraphEdge[];
  metadata: Record<string, number>;
}

interface Vertex {
  node: GraphNode;
  incoming: { from: Vertex; type: EdgeType; line: number; confidence: Confidence }[];
  outgoing: GraphEdge[];
}

const compareText = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

export class GraphBuilder {
  readonly #codebase: Codebase;
  readonly #display: (path: string) => string;
  readonly #vertices = new Map<Definition | string, Vertex>();

  readonly #outside = { external: new Map<string, Vertex>(), unresolved: new Map<string, Vertex>() };

  /** `display` turns a root-relative path into the one that the answer shows. */
  constructor(codebase: Codebase, display: (path: string) => string) {
    this.#codebase = codebase;
    this.#display = display;
  }

  #add(key: Definition | string, node: GraphNode): Vertex {
    const vertex = { node, incoming: [], outgoing: [] };
    this.#vertices.set(key, vertex);
    return vertex;
  }

  definition(definition: Definition): Vertex {
    const known = this.#vertices.get(definition);
    if (known) return known;
    const name = qualifiedName(this.#codebase, definition) || "(anonymous)";
    if (definition.file.isOutside) return this.outside(name);
    const file = this.#display(definition.file.path);
    const { line, endLine } = definition;
    return this.#add(definition, {
      id: `${file}:${name}`,
      type: kindOf(this.#codebase, definition),
      name,
      file,
      line,
      endLine,
    });
  }

  file(path: string, source?: SourceFile): Vertex {
    const known = this.#vertices.get(`file ${path}`);
    if (known) return known;
    const file = this.#display(path);
    const endLine = Math.max(1, (source ?? this.#codebase.snapshot.source(path))?.slab.lineCount ?? 1);
    return this.#add(`file ${path}`, { id: file, type: "file", name: file, file, line: 1, endLine });
  }

  outside(name: string, type: "external" | "unresolved" = "external"): Vertex {
    const known = this.#outside[type].get(name);
    if (known) return known;
    const id = `${type}:${name}`;
    const vertex = this.#add(id, { id, type, name });
    this.#outside[type].set(name, vertex);
    return vertex;
  }

  link(from: Vertex, to: Vertex, type: EdgeType, line: number, confidence: Confidence = "resolved"): void {
    to.incoming.push({ from, type, line, confidence });
  }

  /** Nodes in order of file and line, then those outside; edges in the order of their nodes. */
  finish(type: Graph["type"], metadata: Record<string, number>): Graph {
    const vertices = [...this.#vertices.values()].sort((a, b) => compareNodes(a.node, b.node));
    const nodes = vertices.map(({ node }) => node);
    tellTwinsApart(nodes);
    vertices.forEach(addEdgesTo);
    const edges = vertices.flatMap(({ outgoing }) => outgoing);
    edges.forEach(tidyLines);
    return { type, nodes, edges, metadata };
  }
}

function compareNodes(a: GraphNode, b: GraphNode): number {
  if (a.file === b.file) return (a.line ?? 0) - (b.line ?? 0) || compareText(a.id, b.id);
  return a.file === undefined ? 1 : b.file === undefined ? -1 : compareText(a.file, b.file);
}

/** Targets come in order, so a source's edges to this one, at most one of each confidence, are its last. */
function addEdgesTo({ node: { id }, incoming }: Vertex): void {
  incoming.forEach(({ from: { node, outgoing }, type, line, confidence }) => {
    for (let index = outgoing.length - 1; index >= 0 && outgoing[index]!.to === id; index--) {
      if (outgoing[index]!.confidence === confidence) return void outgoing[index]!.lines.push(line);
    }
    outgoing.push({ from: node.id, to: id, type, lines: [line], confidence });
  });
}

function tidyLines(edge: GraphEdge): void {
  const isTidy =
    edge.lines.length === 1 || edge.lines.every((line, index, all) => index === 0 || all[index - 1]! < line);
  if (!isTidy) edge.lines = [...new Set(edge.lines)].sort((a, b) => a - b);
}

/** Overloads and redefinitions share a name, so their ids get `@line`. */
function tellTwinsApart(nodes: readonly GraphNode[]): void {
  const counts = new Map<string, number>();
  const inProject = nodes.filter(({ file }) => file !== undefined);
  inProject.forEach(({ id }) => counts.set(id, (counts.get(id) ?? 0) + 1));
  for (const node of inProject.filter(({ id }) => counts.get(id)! > 1)) {
    const id = `${node.id}@${node.line}`;
    const earlier = counts.get(id) ?? 0;
    counts.set(id, earlier + 1);
    node.id = earlier === 0 ? id : `${id}#${earlier + 1}`;
  }
}
