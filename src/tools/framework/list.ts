import type { Skipped } from "../../workspace/workspace.ts";
import { type Layout, withRemarks } from "./layout.ts";
import type { Answer, View } from "./tool.ts";

export interface List<Row> extends Answer {
  results: Row[];
  /** Before `limit` and `offset`. */
  total: number;
}

export interface Page {
  limit?: number;
  offset?: number;
}

export function pageOf<Row>(
  rows: readonly Row[],
  { limit = Infinity, offset = 0 }: Page,
  notes: string[] = [],
): List<Row> {
  return { results: rows.slice(offset, offset + limit), total: rows.length, notes };
}

/** Lays out a list with `show`, which gets some leading rows (none, for an empty list), and says how to continue. */
export function listLayout<Row>(list: List<Row>, view: View<Page>, show: (rows: Row[]) => string): Layout {
  const { results, total } = list;
  const offset = view.args.offset ?? 0;
  const position = (count: number) => {
    const shown = count > 0 ? `${offset + 1}-${offset + count}` : "none";
    const next = count > 0 && offset + count < total ? `; continue with ${view.spell("offset", offset + count)}` : "";
    return `Showing ${shown} of ${total}${next}.`;
  };
  return {
    size: results.length,
    describeCut: position,
    text(count, remarks) {
      const isWholePageOfMore = count === results.length && count < total;
      const body = count > 0 || total === 0 ? show(results.slice(0, count)) : "";
      return withRemarks(body, isWholePageOfMore ? [...remarks, position(count)] : remarks);
    },
  };
}

const namedPerReason = 3;

/** One short note for each reason, with the first few paths. */
export function notesOnSkipped(skipped: readonly Skipped[], display: (file: string) => string): string[] {
  const byReason = new Map<string, string[]>();
  for (const { file, reason } of skipped) if (!byReason.get(reason)?.push(file)) byReason.set(reason, [file]);
  return [...byReason].map(([reason, files]) => {
    const rest = files.length > namedPerReason ? ` and ${files.length - namedPerReason} more` : "";
    return `Skipped (${reason}): ${files.slice(0, namedPerReason).map(display).join(", ")}${rest}`;
  });
}
