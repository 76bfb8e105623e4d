// Which files an answer lacks or has only in part, and why.
import type { Slab } from "../native/slab.ts";
import type { FileStatus } from "../native/vocabulary.ts";
import type { Skipped } from "../workspace/workspace.ts";

const REASONS: Record<FileStatus, ((detail: string) => string) | undefined> = {
  parsed: undefined,
  unreadable: (cause) => `unreadable: ${cause.toLowerCase()}`,
  tooLarge: () => "larger than maxFileSize",
  binary: () => "binary",
  minified: () => "minified",
  tooDeep: (limit) => `nested more than ${limit} levels deep`,
  tooSlow: () => "took too much time or memory to parse or query",
  badQuery: () => "the query does not compile for its language",
  cancelled: () => "cancelled",
  failed: (cause) => `failed: ${cause}`,
};

/** Why the addon refused a file; undefined if it parsed it. */
export const refusalOf = ({ status, statusDetail }: Pick<Slab, "status" | "statusDetail">): string | undefined =>
  REASONS[status]?.(statusDetail);

export interface Coverage {
  parsed: string[];
  refused: Skipped[];
  /** Parsed, but with syntax errors from this line on. */
  partial: { file: string; line: number }[];
}

/** Paths without a slab are not source, and are passed over. */
export function coverageOf(paths: Iterable<string>, slabOf: (path: string) => Slab | undefined): Coverage {
  const coverage: Coverage = { parsed: [], refused: [], partial: [] };
  for (const file of paths) {
    const slab = slabOf(file);
    if (!slab) continue;
    const reason = refusalOf(slab);
    if (reason) coverage.refused.push({ file, reason });
    else coverage.parsed.push(file);
    if (slab.hasSyntaxErrors) coverage.partial.push({ file, line: slab.errorLines[0]! });
  }
  return coverage;
}
