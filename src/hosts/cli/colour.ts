// Colour for a terminal. Answers are laid out once for every host, so it goes by the shape of their lines.
import { styleText } from "node:util";

/** A path that heads the rows below it, perhaps with a range. */
const HEADING = /^[^\s|"{[]+\.\w+(?::\d+(?:-\d+)?(?= |$)|$)/;
/** The number of a line of source, after the symbol around it if the row names one. */
const SITE = /^( *(?:\? )?)([^|\n]{0,200}? )?(\d+\|)/;

function paintLine(line: string): string {
  const [whole, mark = "", symbol = "", number = ""] = SITE.exec(line) ?? [];
  if (!whole) return line.replace(HEADING, (path) => styleText("magenta", path));
  return (
    mark +
    styleText(mark.includes("?") ? "yellow" : "cyan", symbol) +
    styleText("green", number) +
    line.slice(whole.length)
  );
}

export const paintAnswer = (text: string): string => text.split("\n").map(paintLine).join("\n");

export const paintHelp = (text: string): string =>
  text.replace(/^[A-Z][\w ]*:(?=$| canopy)/gm, (title) => styleText("bold", title));
