// Turns a pattern that is written as code into what the addon searches for.
import { UserError } from "../../errors.ts";
import { PATTERN_SETTINGS, type PatternSettings } from "../../languages/pattern-settings.ts";
import type { CodePattern } from "../../native/addon.ts";
import { GoalKind } from "../../native/search.ts";
import { ParsedPattern, type Reading } from "./reading.ts";
import { spellingsOf } from "./spelling.ts";

const MAX_LENGTH = 2000;
/** Matching recurses once for each. */
const MAX_GAPS = 50;

export interface CompiledPattern extends Omit<CodePattern, "maxFileSize"> {
  notes: string[];
}

const settingsFor = (language: string): PatternSettings => PATTERN_SETTINGS[language] ?? { surroundings: ["§", "§\n"] };

/** Without the indentation that all its lines share, which matters to some grammars. */
function tidy(pattern: string): string {
  const lines = pattern.replace(/^\uFEFF/, "").split(/\r?\n/);
  const margin = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines
    .map((line) => line.slice(margin))
    .join("\n")
    .trim();
}

function readingsOf(pattern: string, language: string, grammar: string): Reading[] {
  const settings = settingsFor(language);
  const { surroundings, preferred = [], also } = settings;
  const spellings = spellingsOf(pattern, settings);
  const readIn = (candidates: readonly string[]) => {
    let second: Reading | undefined;
    for (const surrounding of candidates) {
      for (const spelling of spellings) {
        const parsed = new ParsedPattern(grammar, surrounding, spelling);
        const reading = parsed.isNearlyClean ? parsed.reading() : undefined;
        if (reading && parsed.isClean) return reading;
        second ??= reading;
      }
    }
    return second;
  };
  const first = readIn([
    ...preferred.flatMap(([when, surrounding]) => (when.test(pattern) ? surrounding : [])),
    ...surroundings,
  ]);
  if (!first) return [];
  const elsewhere = also?.[first.type];
  const other = elsewhere === undefined ? undefined : readIn([elsewhere]);
  return other ? [first, other] : [first];
}

/** Where a pattern may find less than its writer expects. */
function notesOn({ type, goals, verbatim }: Reading, language: string): string[] {
  const { countsModifiers } = settingsFor(language);
  const plain = verbatim[0] ?? goals.find(({ kind, text }) => kind === GoalKind.leaf && /\w\$[A-Z]/.test(text))?.text;
  const notes = plain ? [`A variable must be a whole node, so this is plain text: ${plain.trim()}`] : [];
  if (countsModifiers?.types.test(type))
    notes.push(`Code with a further modifier (${countsModifiers.example}) may need a pattern that has it.`);
  return notes;
}

/** Undefined if the pattern does not parse in that grammar. */
export function compilePattern(written: string, language: string, grammar: string): CompiledPattern | undefined {
  if (written.length > MAX_LENGTH) throw new UserError(`The pattern is longer than ${MAX_LENGTH} characters.`);
  if (written.split("$$$").length > MAX_GAPS + 1) throw new UserError(`The pattern has over ${MAX_GAPS} of $$$.`);
  const pattern = tidy(written);
  if (/^(?:\$+[A-Z\d_]*)?$/.test(pattern) && pattern !== "$") {
    throw new UserError("The pattern needs some code besides a variable, as in $A.push($B).");
  }
  const readings = readingsOf(pattern, language, grammar);
  const [first] = readings;
  if (!first) return undefined;

  const isInAll = (text: string, isWord: boolean) =>
    readings.every(({ literals }) => literals.some((each) => each.text === text && each.isWord === isWord));
  return {
    grammar,
    readings: readings.map(({ goals }) => goals),
    literals: first.literals.filter(({ text, isWord }) => isInAll(text, isWord)),
    notes: notesOn(first, language),
  };
}
