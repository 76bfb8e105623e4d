// Parts of a graph: the surroundings of one symbol or file, and the most connected nodes.
import { UserError } from "../errors.ts";
import type { Definition } from "../native/facts/index.ts";
import { didYouMean, nearestNames } from "./suggest.ts";
import type { Codebase } from "./codebase.ts";
import { type Graph, GraphBuilder, type GraphNode } from "./graph.ts";
import { findSymbols, isAtPath, parseSymbol } from "./symbols.ts";

const placeOf = ({ file, line, name }: GraphNode) => `${file}:${name}@${line}`;

/** The nodes of a symbol, or else of a file or folder, or else of something outside. They need not have an edge. */
function nodesNamed({ codebase, graph, definitions, display }: Sought, focus: string): GraphNode[] {
  const lone = new GraphBuilder(codebase, display);
  for (const definition of definitions) lone.definition(definition);
  const paths = definitions.length > 0 ? [] : codebase.snapshot.filesNamed(focus.split("/").at(-1)!);
  for (const path of paths) if (isAtPath(display(path), focus)) lone.file(path);
  const inGraph = new Map(graph.nodes.map((node) => [placeOf(node), node]));
  const found = lone.finish("calls", {}).nodes.map((node) => inGraph.get(placeOf(node)) ?? node);
  if (definitions.length > 0) return found;
  const meanings = [
    graph.nodes.filter(({ id, type }) => id === focus && type !== "file"),
    graph.nodes.filter(({ file }) => file === focus),
    graph.nodes.filter(({ file }) => file !== undefined && isAtPath(file, focus)),
    found,
    graph.nodes.filter(({ file, name }) => file === undefined && `.${name}`.endsWith(`.${focus}`)),
  ];
  return meanings.find((nodes) => nodes.length > 0) ?? [];
}

interface Sought {
  codebase: Codebase;
  graph: Graph;
  definitions: readonly Definition[];
  display: (path: string) => string;
}

/** The nodes that `focus` names. A type stands for its members too, and in an import graph a symbol for its file. */
export function findFocus(codebase: Codebase, graph: Graph, text: string, display: (path: string) => string) {
  const focus = text.trim().replaceAll("\\", "/").replace(/^\.\//, "");
  const { path, ...symbol } = parseSymbol(focus);
  // The path is as the graph shows it, which need not be from the root.
  const definitions = findSymbols(codebase, symbol).filter(({ file }) => !path || isAtPath(display(file.path), path));
  const named = nodesNamed({ codebase, graph, definitions, display }, focus);
  if (named.length === 0) {
    const names = graph.nodes.flatMap(({ name, type }) => [name, name.split(type === "file" ? "/" : ".").at(-1)!]);
    throw new UserError(`No symbol or file is named "${text}".${didYouMean(nearestNames(focus, names))}`);
  }
  const types = named.filter(({ type }) => !["function", "method", "file"].includes(type));
  const files = new Set(named.map(({ file }) => file));
  const implied = graph.nodes.filter(({ file, name }) => {
    if (file === undefined || graph.type === "inheritance") return false;
    return graph.type === "imports"
      ? files.has(file)
      : types.some((type) => name.startsWith(`${type.name}.`) && files.has(file));
  });
  return {
    named,
    seeds: graph.type === "imports" && implied.length > 0 ? implied : [...new Set([...named, ...implied])],
  };
}

/** What leads to the seeds and what they lead to, within `depth` edges, and each node's distance from them. */
export function around(graph: Graph, seeds: readonly GraphNode[], depth: number) {
  const distances = new Map(seeds.map(({ id }) => [id, 0]));
  const followed = new Set<Graph["edges"][number]>();
  for (const [near, far] of [["from", "to"] as const, ["to", "from"] as const]) {
    const edgesAt = new Map<string, Graph["edges"]>();
    for (const edge of graph.edges) if (!edgesAt.get(edge[near])?.push(edge)) edgesAt.set(edge[near], [edge]);
    // A map's iterator also visits what is added meanwhile, which makes this breadth first.
    const reached = new Map(seeds.map(({ id }) => [id, 0]));
    for (const [id, steps] of reached) {
      distances.set(id, Math.min(steps, distances.get(id) ?? steps));
      for (const edge of (steps < depth && edgesAt.get(id)) || []) {
        followed.add(edge);
        if (!reached.has(edge[far])) reached.set(edge[far], steps + 1);
      }
    }
  }
  const nodes = new Map([...graph.nodes, ...seeds].map((node) => [node.id, node]));
  return {
    ...graph,
    nodes: [...distances].sort((a, b) => a[1] - b[1]).map(([id, distance]) => ({ ...nodes.get(id)!, distance })),
    edges: graph.edges.filter((edge) => followed.has(edge)),
  };
}

/**
 * Gives the graph cut to any number of nodes. The nearest to a focus stay first, then the project's own, since every
 * project's best connected nodes would be the standard library's, and among those the ones with the most edges.
 */
export function trimmer<Whole extends Graph>(graph: Whole): (count: number) => Whole {
  const degrees = new Map<string, number>();
  for (const { from, to } of graph.edges) for (const id of [from, to]) degrees.set(id, (degrees.get(id) ?? 0) + 1);
  const ranked = graph.nodes
    .map((node: GraphNode & { distance?: number }) => ({ node, degree: degrees.get(node.id) ?? 0 }))
    .sort(
      (a, b) =>
        (a.node.distance ?? 0) - (b.node.distance ?? 0) ||
        Number(a.node.file === undefined) - Number(b.node.file === undefined) ||
        b.degree - a.degree,
    );
  return (count) => {
    const nodes = ranked.slice(0, count).map(({ node }) => node);
    const kept = new Set(nodes.map(({ id }) => id));
    return { ...graph, nodes, edges: graph.edges.filter(({ from, to }) => kept.has(from) && kept.has(to)) };
  };
}
