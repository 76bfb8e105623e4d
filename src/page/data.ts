// What the page is given. It is compact, as a large graph has a hundred thousand edges.

/** `file` is an index into `files`; without a `name` the node is that file itself. */
export type PageNode = [file: number, name?: string, kind?: string, line?: number];
/** Indexes into `nodes`. */
export type PageEdge = [from: number, to: number, isPossible?: 1];

export interface PageData {
  title: string;
  /** What an edge is, seen from its start and from its end. */
  directions: [outgoing: string, incoming: string];
  files: string[];
  nodes: PageNode[];
  edges: PageEdge[];
  notes: string[];
}
