// "JSON on request": the answer itself in place of its text, still within the budget.
import type { Layout } from "../framework/layout.ts";
import { type List, type Page, listLayout } from "../framework/list.ts";
import type { View } from "../framework/tool.ts";

/** Whole JSON however it is cut: rows are dropped, and the notes say how to continue. */
export function listAsJson<Row>(list: List<Row>, view: View<Page>): Layout {
  return {
    ...listLayout(list, view, () => ""),
    fileExtension: "json",
    text: (count, notes) => JSON.stringify({ ...list, results: list.results.slice(0, count), notes }),
  };
}
