import { RootedSession } from "../shared/rooted-session.ts";
import type { CallOptions, openWorkspace as declared } from "./api.d.cts";

export const openWorkspace: typeof declared = (root = ".") => {
  const session = new RootedSession(root);

  async function ask<Answer>(tool: string, args: object, { signal, onProgress, ...rest }: CallOptions = {}) {
    const { text, failed, json } = await session.call(tool, { ...rest, ...args }, "answer", { signal, onProgress });
    if (failed) throw new Error(text);
    return JSON.parse(json!) as Answer;
  }

  return {
    root: session.root,
    graph: (type, options) => ask("tree_sitter_graph", { graph_type: type }, options),
    related: (relation, target, options) => ask("code_refs", { relation, targets: [target] }, options),
    search: (query, options) => ask("search_codebase", { query: [query] }, options),
    outline: (file, options) => ask("code_map", { view: "outline", paths: [file] }, options),
    show: (target, options) => ask("code_show", { targets: [target] }, options),
    call: (tool, args = {}, options) => ask(tool, args, options),
    close: () => session.close(),
  };
};
