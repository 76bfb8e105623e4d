import type { Tool } from "./framework/tool.ts";

/** Every tool by name, in the order that hosts list them. A tool's module loads on its first call. */
export const tools: Record<string, () => Promise<{ default: unknown }>> = {
  code_map: () => import("./code-map.ts"),
  search_codebase: () => import("./search.ts"),
  code_show: () => import("./show.ts"),
  code_refs: () => import("./refs.ts"),
  code_review: () => import("./review.ts"),
  rename: () => import("./rename.ts"),
  ast_search: () => import("./ast-search.ts"),
  grep: () => import("./grep.ts"),
  find: () => import("./find.ts"),
  ls: () => import("./ls.ts"),
  read: () => import("./read.ts"),
  edit: () => import("./edit.ts"),
  write: () => import("./write.ts"),
  tree_sitter_graph: () => import("./graph.ts"),
  tree_sitter_analyze: () => import("./analyze.ts"),
  tree_sitter_capture: () => import("./capture.ts"),
  tree_sitter_query: () => import("./query.ts"),
  tree_sitter_languages: () => import("./languages.ts"),
  index: () => import("./index-command.ts"),
  status: () => import("./status.ts"),
};

export const loadTool = async (name: string) => (await tools[name]!()).default as Tool;
