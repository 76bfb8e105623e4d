// What the user sees: a call on one line, and a few clipped lines of its result until they expand it.
import type { ExtensionContext, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { Text, truncateToWidth } from "@earendil-works/pi-tui";
import { stripVTControlCharacters } from "node:util";

const PREVIEW_LINES = 5;

/** Text from source files must not steer the terminal. */
const plainLines = (text: string) =>
  stripVTControlCharacters(text)
    .replaceAll("\t", "  ")
    .replace(/[^\P{Cc}\n]/gu, "")
    .split("\n");

export const tell = (ctx: ExtensionContext, message: string, level: "info" | "warning"): void =>
  ctx.hasUI ? ctx.ui.notify(message, level) : console.error(message);

const spell = (value: unknown): string =>
  Array.isArray(value) ? value.map(spell).join(",") : typeof value === "string" ? value : JSON.stringify(value);

export const rendererOfCall =
  (name: string): NonNullable<ToolDefinition["renderCall"]> =>
  (args, theme) => {
    const words = Object.entries(args ?? {}).map(([key, value]) => `${key}=${spell(value)}`);
    const title = theme.fg("toolTitle", theme.bold(name));
    return new Text(`${title} ${theme.fg("accent", plainLines(words.join(" ")).join(" "))}`, 0, 0);
  };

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
