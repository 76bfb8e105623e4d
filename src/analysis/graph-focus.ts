// Parts of a graph: the surroundings of one symbol or file, and the most connected nodes.
import { UserError } from "../errors.ts";
import { didYouMean, nearestNames } from "../search/suggest.ts";
import type { Codebase } from "./codebase.ts";
import { type Graph, GraphBuilder, type GraphNode } from "./graph.ts";

const endsWithPart = (whole: string, part: string, separator: string) =>
  whole === part || whole.endsWith(separator + part);

/** `name`, `Owner.name` or `path:name`, with `@line` to pick among twins. */
function parseSymbol(text: string) {
  const [, path, name = "", line] = /^(?:(.*[^:]):(?!:))?(.*?)(?:@(\d+))?$/s.exec(text)!;
  return { path, name: name.replace(/\(\)$/, "").replace(/::|(?<=[^.])#/g, "."), line };
}

function nodesNamed(nodes: readonly GraphNode[], focus: string): GraphNode[] {
  const { path, name, line } = parseSymbol(focus);
  const symbols = nodes.filter(
    (node) =>
      node.type !== "file" &&
      node.file !== undefined &&
      endsWithPart(node.name, name, ".") &&
      (path === undefined || endsWithPart(node.file, path, "/")) &&
      (line === undefined || (node.line! <= Number(line) && Number(line) <= node.endLine!)),
  );
  const folder = focus.endsWith("/") ? focus : `${focus}/`;
  const meanings = [
    nodes.filter(({ id, type }) => id === focus && type !== "file"),
    symbols,
    nodes.filter(({ file }) => file === focus),
    nodes.filter(({ file }) => file !== undefined && (endsWithPart(file, focus, "/") || file.startsWith(folder))),
    nodes.filter((node) => node.file === undefined && endsWithPart(node.name, focus, ".")),
  ];
  return meanings.find((found) => found.length > 0) ?? [];
}

/** What `focus` means among the definitions and files that have no edge, and so no node. */
function loneNodes(codebase: Codebase, focus: string, display: (path: string) => string): GraphNode[] {
  const { snapshot } = codebase;
  const name = parseSymbol(focus).name.split(".").at(-1)!;
  const builder = new GraphBuilder(codebase, display);
  for (const definition of snapshot.filesDeclaring(name).flatMap((file) => file.declarations(name))) {
    if (definition.kind !== "import") builder.definition(definition);
  }
  for (const path of snapshot.filesNamed(focus.split("/").at(-1)!)) builder.file(path);
  return nodesNamed(builder.finish("calls", {}).nodes, focus);
}

/** The nodes that `focus` names. A type stands for its members too, and in an import graph a symbol for its file. */
export function findFocus(codebase: Codebase, graph: Graph, text: string, display: (path: string) => string) {
  const focus = text.trim().replaceAll("\\", "/").replace(/^\.\//, "");
  let named = nodesNamed(graph.nodes, focus);
  if (named.every(({ file }) => file === undefined)) {
    const lone = loneNodes(codebase, focus, display);
    if (lone.length > 0) named = lone;
  }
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
