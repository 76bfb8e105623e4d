// Our section of the system prompt. It depends only on which tools are active, so that the provider's cache holds.

const ADVICE: Record<string, string> = {
  code_map: "New code base or large file: code_map (overview, outline) before ls or read.",
  search_codebase: "Where something is defined: search_codebase, not grep.",
  code_show: "One function or class: code_show, not the whole file.",
  code_refs: "Who uses it, what breaks, which tests to run: code_refs.",
  code_review: "After edits: code_review.",
};

const OPENING = "These tools answer from an index that is always fresh. Batch targets in one call.";
const CLOSING = "Use grep for strings, comments and config.";

/** Undefined if none of the tools that it recommends is active. */
export function guidanceFor(activeTools: readonly string[]): string | undefined {
  const lines = Object.entries(ADVICE).flatMap(([tool, advice]) => (activeTools.includes(tool) ? `- ${advice}` : []));
  return lines.length > 0 ? [OPENING, ...lines, CLOSING].join("\n") : undefined;
}
