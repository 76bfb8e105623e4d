// A result in the terminal: a few clipped lines until the user expands it.
import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { Text, truncateToWidth } from "@earendil-works/pi-tui";
import { stripVTControlCharacters } from "node:util";

const PREVIEW_LINES = 5;

/** Text from source files must not steer the terminal. */
const plainLines = (text: string) =>
  stripVTControlCharacters(text)
    .replaceAll("\t", "  ")
    .replace(/[^\P{Cc}\n]/gu, "")
    .split("\n");

export const renderResult: NonNullable<ToolDefinition["renderResult"]> = (
  { content },
  { expanded },
  theme,
  context,
) => {
  const lines = plainLines(content.map((part) => (part.type === "text" ? part.text : "")).join("\n"));
  const paint = (line: string) => theme.fg(context.isError ? "error" : "toolOutput", line);
  if (expanded) return new Text(lines.map(paint).join("\n"), 0, 0);
  return {
    invalidate() {},
    render(width) {
      const preview = lines.slice(0, PREVIEW_LINES);
      const shown = preview.map((line) => truncateToWidth(line, width));
      const hidden = lines.length - preview.length;
      if (hidden === 0 && shown.every((line, index) => line === preview[index])) return shown.map(paint);
      const more = theme.fg("muted", hidden > 0 ? `... ${hidden} more lines, ` : "... ");
      return [...shown.map(paint), truncateToWidth(more + context.keyHint("app.tools.expand", "to expand"), width)];
    },
  };
};
