// Rank and cycles in a directed graph. Edges to what is not a key are ignored.
export type Digraph = ReadonlyMap<string, readonly string[]>;

const DAMPING = 0.85;
const ROUNDS = 25;

/** PageRank, scaled so that a node that nothing points to has 1. */
export function rankNodes(graph: Digraph): Map<string, number> {
  const indexes = new Map([...graph.keys()].map((node, index) => [node, index]));
  const edges = [...graph.values()].map((targets) => targets.flatMap((target) => indexes.get(target) ?? []));
  let ranks = new Float64Array(graph.size).fill(1);
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Float64Array(graph.size).fill(1);
    edges.forEach((targets, from) => {
      for (const to of targets) next[to]! += (DAMPING * ranks[from]!) / targets.length;
    });
    ranks = next;
  }
  return new Map([...indexes].map(([node, index]) => [node, ranks[index]!]));
}

/** Each node after all that a depth-first search reaches from it. Without recursion, as chains of imports can be long. */
function postOrder(graph: Digraph): string[] {
  const order: string[] = [];
  const stack = [{ node: "", rest: graph.keys() as Iterator<string> }];
  const seen = new Set<string>();
  while (stack.length > 0) {
    const next = stack.at(-1)!.rest.next();
    if (next.done) order.push(stack.pop()!.node);
    else if (graph.has(next.value) && !seen.has(next.value)) {
      seen.add(next.value);
      stack.push({ node: next.value, rest: graph.get(next.value)!.values() });
    }
  }
  return order.slice(0, -1);
}

/** The groups of nodes that all reach each other (Kosaraju), largest first, each sorted. */
export function tangles(graph: Digraph): string[][] {
  const sources = new Map([...graph.keys()].map((node) => [node, [] as string[]]));
  for (const [from, targets] of graph) for (const to of targets) sources.get(to)?.push(from);
  const groups: string[][] = [];
  const placed = new Set<string>();
  for (const root of postOrder(graph).reverse()) {
    if (placed.has(root)) continue;
    const group = new Set([root]);
    for (const node of group) {
      placed.add(node);
      for (const source of sources.get(node)!) if (!placed.has(source)) group.add(source);
    }
    if (group.size > 1) groups.push([...group].sort());
  }
  return groups.sort((a, b) => b.length - a.length || (a[0]! < b[0]! ? -1 : 1));
}

/** A shortest way from a tangle's first node back to it, without the repeated end. */
export function cycleIn(graph: Digraph, tangle: readonly string[]): string[] {
  const start = tangle[0]!;
  const members = new Set(tangle);
  const cameFrom = new Map<string, string | undefined>([[start, undefined]]);
  for (const node of cameFrom.keys()) {
    const targets = graph.get(node)!;
    for (const to of targets) if (members.has(to) && !cameFrom.has(to)) cameFrom.set(to, node);
    if (node === start || !targets.includes(start)) continue;
    const cycle: string[] = [];
    for (let step: string | undefined = node; step !== undefined; step = cameFrom.get(step)) cycle.push(step);
    return cycle.reverse();
  }
  return [];
}
