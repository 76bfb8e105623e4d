// The types of `import { openWorkspace } from "pi-canopy"`. They need no other package.

export type Confidence = "resolved" | "possible";

export interface Answer {
  /** What was skipped, partial or uncertain. */
  notes: string[];
}

export interface List<Row> extends Answer {
  results: Row[];
  /** Before `limit` and `offset`. */
  total: number;
}

export interface Graph extends Answer {
  type: "calls" | "imports" | "inheritance";
  /** What lies outside the project has no `file`. */
  nodes: { id: string; type: string; name: string; file?: string; line?: number; endLine?: number }[];
  edges: { from: string; to: string; type: string; lines: number[]; confidence: Confidence }[];
  metadata: Record<string, number>;
}

/** Paths are relative to the root, with `/`. Lines start at 1. */
export interface Place {
  file: string;
  line: number;
  endLine?: number;
  name?: string;
  kind?: string;
  signature?: string;
  text?: string;
}

/** A use, a call, an import or a subtype. */
export interface Site extends Place {
  text: string;
  /** The symbol around it. */
  enclosing?: string;
  confidence: Confidence;
  /** Steps from the target. */
  depth: number;
  test: boolean;
}

export type Relation =
  "references" | "callers" | "callees" | "impact" | "importers" | "dependencies" | "implementations";

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (message: string) => void;
}

export interface ListOptions extends CallOptions {
  limit?: number;
  offset?: number;
}

/** Every answer reflects the files as they are at that moment. A failure, an unknown symbol too, rejects. */
export interface Workspace {
  /** Absolute. No call reaches a path outside it. */
  readonly root: string;
  graph(
    type: Graph["type"],
    options?: CallOptions & { focus?: string; depth?: number; possible?: boolean },
  ): Promise<Graph>;
  /** `target` is a symbol (`name`, `Owner.name`, `path:name`) or a file. */
  related(
    relation: Relation,
    target: string,
    options?: ListOptions & { depth?: number; noTests?: boolean },
  ): Promise<List<Site>>;
  search(
    query: string,
    options?: ListOptions & { mode?: "auto" | "symbol" | "concept"; lang?: string },
  ): Promise<List<Place>>;
  outline(file: string, options?: ListOptions): Promise<List<Place>>;
  /** The source of a symbol, a file, or lines such as `a.py:10-40`. */
  show(target: string, options?: CallOptions): Promise<List<Place & { text: string }>>;
  /** Any tool by its name, with its own arguments. The answer is what its command prints with `--json`. */
  call(tool: string, args?: Record<string, unknown>, options?: CallOptions): Promise<Answer & Record<string, unknown>>;
  /** Ends its threads and frees the index. An idle workspace does not keep the process alive. */
  close(): Promise<void>;
}

/** Throws if `root`, by default the working directory, is no folder. The work is done in threads that start on first use. */
export function openWorkspace(root?: string): Workspace;
