// Capture groups: the query files of a language other than those that make its facts.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.ts";
import { LANGUAGES, type Language, languageNamed } from "../languages/catalog.ts";
import { queriesFolder, queryFor } from "../languages/queries.ts";
import { cached } from "../resolve/memo.ts";
import { readText } from "../workspace/text.ts";
import { didYouMean, nearestNames } from "../analysis/suggest.ts";

export const groupsOf = cached((language: Language): readonly string[] => {
  const folder = join(queriesFolder, language.name);
  const facts = readText(join(folder, "facts.scm")) ?? "";
  const parts = ["facts", ...Array.from(facts.matchAll(/^; includes: (\S+)/gm), (match) => match[1])];
  const own = readdirSync(folder)
    .flatMap((file) => /^([a-z]\w*)\.scm$/.exec(file)?.[1] ?? [])
    .filter((name) => !parts.includes(name));
  const ofGuests = language.guests?.flatMap((each) => groupsOf(languageNamed(each)!)) ?? [];
  return [...new Set([...own, ...ofGuests])].sort();
});

/** Empty if the language has no such group. */
export const groupQuery = (language: Language, grammar: string, group: string): string =>
  (groupsOf(language).includes(group) && queryFor(language, grammar, group)) || "";

/** The group's own spelling, if one of the languages has it; with no languages, if any has. */
export function requireGroup(word: string, languages: readonly Language[]): string {
  const group = word.trim().toLowerCase().replace(/[ -]/g, "_");
  const known = [...new Set((languages.length > 0 ? languages : LANGUAGES).flatMap(groupsOf))].sort();
  if (known.includes(group)) return group;
  const where = languages.length > 0 ? ` for ${languages.map(({ name }) => name).join(", ")}` : "";
  const suggestion = didYouMean(nearestNames(group, known, 1));
  throw new UserError(`Unknown capture group "${word}"${where}.${suggestion} Groups: ${known.join(", ")}.`);
}
