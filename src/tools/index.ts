import type { Tool } from "./framework/tool.ts";

/** Every tool by name, in the order that hosts list them. A tool's module loads on its first call. */
export const tools: Record<string, () => Promise<{ default: unknown }>> = {
  tree_sitter_graph: () => import("./graph.ts"),
};

export const loadTool = async (name: string) => (await tools[name]!()).default as Tool;
