import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { CancelFlag } from "../cancel.ts";
import { UserError, causeOf } from "../errors.ts";
import { packageRoot } from "../package-root.ts";

declare const opaque: unique symbol;
/** What to do with each file of one language. It compiles on first use, on a pool thread, and can be used again. */
export interface Plan {
  readonly [opaque]: true;
}

export interface PlanOptions {
  /** Recorded in each slab. */
  language: string;
  grammar: string;
  /** The text of a facts.scm, or empty for no facts. */
  facts: string;
  queries: string[];
  /** A file in which the RE2 expression `when` is found follows that plan instead. */
  alternative?: { plan: Plan; when: string };
  /** The text of an _embedding.scm, and a plan for each guest that it may name. */
  embedding?: { query: string; guests: { name: string; plan: Plan }[] };
}

export interface PlanFailure {
  /** An index into `queries`, or -1 for the facts. */
  query: number;
  kind: "syntax" | "nodeType" | "field" | "capture" | "structure" | "predicate" | "limit";
  /** In UTF-8 bytes of the query. */
  offset: number;
  detail: string;
}

/** `slabs` holds one slab after another, for the `items` in that order. */
export type OnBatch = (items: Uint32Array, slabs: ArrayBuffer, isLast: boolean) => void;

export interface TextPattern {
  /** In RE2's syntax. */
  expression: string;
  ignoreCase: boolean;
  /** Otherwise CRLF is read as LF. */
  keepsCarriageReturns: boolean;
}

/** native/search/code_matcher.h and code_search.h explain the fields of these three. */
export interface Goal {
  kind: number;
  symbol: number;
  parent: number;
  after: number;
  text: string;
  binder: number;
}

export interface Literal {
  text: string;
  isWord: boolean;
}

export interface CodePattern {
  grammar: string;
  readings: Goal[][];
  literals: Literal[];
  maxFileSize: number;
  /** If set, the files are its, and of the code that they embed, that in `grammar` is searched. */
  host?: Plan | undefined;
}

/** Offsets count UTF-8 bytes. */
export interface SyntaxNode {
  type: string;
  symbol: number;
  start: number;
  end: number;
  /** An index among the nodes, which are in source order. */
  parent: number;
  named: boolean;
  error: boolean;
}

/** Starts a job over `paths`, relative to `root`. A batch is JSON objects, each followed by a comma. */
export type StartSearch<Pattern> = (
  pattern: Pattern,
  wanted: number,
  root: string,
  paths: readonly string[],
  cancel: CancelFlag,
  onBatch: OnBatch,
) => void;

interface Addon {
  createPlan(options: PlanOptions): Plan;
  /** Compiles the plan on this thread unless a job already has. */
  planFailure(plan: Plan): PlanFailure | undefined;
  extractText(plan: Plan, bytes: Uint8Array): ArrayBuffer;
  extractFile(plan: Plan, path: string, maxFileSize: number): ArrayBuffer;
  extractFiles(paths: string[], plans: Plan[], maxFileSize: number, cancel: CancelFlag, onBatch: OnBatch): void;
  /** Throws a TypeError for a malformed expression. */
  searchText: StartSearch<TextPattern>;
  searchCode: StartSearch<CodePattern>;
  /** Undefined if the text is nested too deeply or takes over a second. */
  syntaxNodes(grammar: string, text: string): SyntaxNode[] | undefined;
  /** `paths` holds `count` paths relative to `root`, each ending in NUL. Gives native/file_stamps.h's four numbers each. */
  stampFiles(root: string, paths: Buffer, count: number): Float64Array;
  readonly sourceDigest: string;
  grammarNames(grammar: string): { nodes: string[]; tokens: string[]; fields: string[] };
  vocabulary(): { symbolKinds: string[]; expressionKinds: string[]; flags: string[] };
  nameHash(name: string): number;
}

let loaded: Addon | undefined;

/** A release has its addon in a package for each platform, of which npm has installed the one that fits. */
function platformPackages(requireFromRoot: NodeJS.Require): string[] {
  const { optionalDependencies = {} } = requireFromRoot("./package.json") as { optionalDependencies?: object };
  const names = Object.keys(optionalDependencies).filter((name) =>
    name.includes(`${process.platform}-${process.arch}`),
  );
  const places = names.flatMap(
    (name) => requireFromRoot.resolve.paths(name)?.map((folder) => join(folder, name)) ?? [],
  );
  return places.filter((place) => existsSync(place));
}

function load(): Addon {
  try {
    const requireFromRoot = createRequire(join(packageRoot, "package.json"));
    const findAndLoad = requireFromRoot("node-gyp-build") as (root: string) => Addon;
    // An old npm installs the packages for both of Linux's C libraries.
    const [first = packageRoot, second] = platformPackages(requireFromRoot);
    try {
      return findAndLoad(first);
    } catch (error) {
      if (second === undefined) throw error;
      return findAndLoad(second);
    }
  } catch (error) {
    throw new UserError(
      `pi-canopy's native addon could not be loaded on ${process.platform}-${process.arch}: ` +
        `${causeOf(error).split("\n")[0]}. To build it from source, run \`npm ci\` in a checkout with a C++ compiler.`,
    );
  }
}

/** Loaded on first use, so that a platform without it can still start and say why. */
export const addon = (): Addon => (loaded ??= load());
