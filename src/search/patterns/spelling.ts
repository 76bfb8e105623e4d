// Writes a pattern as code that a grammar can parse, with a plain name in the place of each variable.
import type { PatternSettings } from "../../languages/pattern-settings.ts";

/** Not `$name`, `$` or `a$B`, which are names in some languages. */
const VARIABLE = /(?<![\w$])(?:\$\$\$(?:[A-Z_][A-Z\d_]*)?|\$\$?[A-Z_][A-Z\d_]*)(?![\w$])/g;
const PLACEHOLDER = /\$?[cC]anopy(\d+)hole/g;
const WHOLE_PLACEHOLDER = /^\s*(?:"canopy(\d+)string"|\$?[cC]anopy(\d+)hole)(\s*;)?\s*$/;
/** Stands where a gap was left out. */
const OMISSION = " ";

export interface Spelling {
  code: string;
  /** As written, by the number in their placeholders. */
  variables: string[];
  /** Gaps that have no placeholder, by their offset in the bytes of the code. */
  omitted: { offset: number; variable: string }[];
}

export const isGap = (variable: string) => variable.startsWith("$$$");

/** The variable whose placeholder is all of `text`. A gap may come with the semicolon that makes it a statement. */
export function variableSpelled(text: string, { variables }: Spelling): string | undefined {
  const [, quoted, bare, semicolon] = WHOLE_PLACEHOLDER.exec(text) ?? [];
  const variable = variables[Number(quoted ?? bare)];
  return variable && (!semicolon || isGap(variable)) ? variable : undefined;
}

export const asWritten = (code: string, { variables }: Spelling) =>
  code.replace(PLACEHOLDER, (text, number: string) => variables[Number(number)] ?? text);

/** How to write a gap that stands among statements, members or parameters, where a bare name seldom parses. */
type GapStyle = "statement" | "omitted" | "name";

function placeholder(number: number, before: string, after: string, settings: PatternSettings): string {
  const { needsCapital, needsDollar, needsQuotes } = settings;
  if (needsDollar?.test(`${before}§${after}`)) return `$canopy${number}hole`;
  if (needsQuotes?.test(before)) return `"canopy${number}string"`;
  return `${needsCapital?.test(before) ? "C" : "c"}anopy${number}hole`;
}

function spell(pattern: string, style: GapStyle, settings: PatternSettings): Spelling {
  const spelling: Spelling = { code: "", variables: [], omitted: [] };
  let copied = 0;
  for (const { 0: variable, index } of pattern.matchAll(VARIABLE)) {
    spelling.code += pattern.slice(copied, index);
    copied = index + variable.length;
    const [before, after] = [pattern.slice(0, index), pattern.slice(copied)];
    const isAmongStatements = isGap(variable) && /[{};]\s*$/.test(before) && /^\s*[\w$@#}]/.test(after);
    const isAlone = isAmongStatements && /\{\s*$/.test(before) && /^\s*\}/.test(after);
    const isInList = isGap(variable) && /[({,]\s*$/.test(before) && /^\s*[,)}]/.test(after);
    if (style === "omitted" ? isAmongStatements || isInList : style === "statement" && isAlone) {
      // One of its commas goes with it.
      const comma = /^\s*,/.exec(after)?.[0];
      if (comma) copied += comma.length;
      else spelling.code = spelling.code.replace(/,(?=\s*$)/, OMISSION);
      spelling.omitted.push({ offset: Buffer.byteLength(spelling.code), variable });
      spelling.code += OMISSION;
    } else {
      spelling.code += placeholder(spelling.variables.push(variable) - 1, before, after, settings);
      if (isAmongStatements && style === "statement") spelling.code += ";";
    }
  }
  spelling.code += pattern.slice(copied);
  return spelling;
}

/** The likeliest first. */
export function spellingsOf(pattern: string, settings: PatternSettings): Spelling[] {
  const all = (["statement", "omitted", "name"] as const).map((style) => spell(pattern, style, settings));
  return all.filter(({ code }, index) => all.findIndex((other) => other.code === code) === index);
}
