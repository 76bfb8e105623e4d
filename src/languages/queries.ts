// The files under queries/, and the addon's plans made from them.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Plan, addon } from "../native/addon.ts";
import { packageRoot } from "../package-root.ts";
import { readText } from "../workspace/text.ts";
import { LANGUAGES, type Language, extensionOf, grammarOf, languageNamed } from "./catalog.ts";

export const queriesFolder = join(packageRoot, "queries");

/**
 * The text of queries/FOLDER/NAME.scm. A line `; inherits: other` stands for the same file of another folder, and
 * `; includes: other` for another file of the same folder.
 */
export function readQuery(folder: string, name: string): string | undefined {
  return readText(join(queriesFolder, folder, `${name}.scm`))?.replace(
    /^; (inherits|includes): (\S+)/gm,
    (_, how: string, other: string) => (how === "inherits" ? readQuery(other, name) : readQuery(folder, other)) ?? "",
  );
}

/** A dialect's folder, named like its grammar, need hold only the files that differ from its language's. */
export const queryFor = (language: Language, grammar: string, name: string): string | undefined =>
  readQuery(grammar, name) ?? readQuery(language.name, name);

export interface PlanRecipe {
  facts: boolean;
  queries?: (language: Language, grammar: string) => string[];
}

/** Gives each file the plan for its language and dialect, made once. */
export class Planner {
  readonly #recipe: PlanRecipe;
  readonly #plans = new Map<string, Plan>();

  constructor(recipe: PlanRecipe) {
    this.#recipe = recipe;
  }

  planFor(language: Language, path: string): Plan {
    const extension = extensionOf(path);
    const grammar = grammarOf(language, extension);
    const ambiguous = language.ambiguous?.extension === extension ? language.ambiguous : undefined;
    const key = `${language.name} ${grammar} ${ambiguous?.language}`;
    let plan = this.#plans.get(key);
    if (!plan) {
      plan = addon().createPlan({
        language: language.name,
        grammar,
        facts: (this.#recipe.facts && queryFor(language, grammar, "facts")) || "",
        queries: this.#recipe.queries?.(language, grammar) ?? [],
        alternative: ambiguous && { plan: this.planFor(languageNamed(ambiguous.language)!, ""), when: ambiguous.when },
        embedding: language.guests && {
          query: readQuery(language.name, "_embedding")!,
          guests: language.guests.map((each) => {
            const guest = languageNamed(each)!;
            return { name: grammarOf(guest, each), plan: this.planFor(guest, each) };
          }),
        },
      });
      this.#plans.set(key, plan);
    }
    return plan;
  }
}

export const factsPlanner = new Planner({ facts: true });

/** Changes with anything outside the addon that decides a file's facts. */
export function factsDigest(): string {
  const queries = readdirSync(queriesFolder).map((folder) => readText(join(queriesFolder, folder, "facts.scm")));
  const embeddings = LANGUAGES.map(({ name, guests }) => guests && readQuery(name, "_embedding"));
  return JSON.stringify(LANGUAGES) + queries.join() + embeddings.join();
}
