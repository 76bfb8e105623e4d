import { groupBy } from "../../group-by.ts";
import type { Definition } from "./definition.ts";
import type { SourceFile } from "./source-file.ts";

export const SCOPE_WORDS = 5;
export const ScopeColumn = { parent: 0, owner: 1, start: 2, end: 3, symbols: 4 } as const;

/** Most scopes are this small, and scanning one costs less than making a map for it. */
const MAX_SCANNED = 16;

export const NO_DEFINITIONS: readonly Definition[] = [];

/** A file, the inside of a definition, or a block. */
export class Scope {
  readonly file: SourceFile;
  /** Zero for the file. */
  readonly id: number;
  readonly parent: Scope | undefined;
  /** The definition whose inside this is; none for the file or a block. */
  readonly owner: Definition | undefined;
  /** The owner of this scope or else of the nearest one around it. */
  readonly enclosing: Definition | undefined;
  readonly #row: number;
  #definitions: readonly Definition[] | undefined;
  #wildcards: readonly Definition[] | undefined;
  #byName: Map<string, Definition[]> | undefined;

  constructor(file: SourceFile, id: number, row: number, parent: Scope | undefined, owner: Definition | undefined) {
    this.file = file;
    this.id = id;
    this.#row = row;
    this.parent = parent;
    this.owner = owner;
    this.enclosing = owner ?? parent?.enclosing;
  }

  get start(): number {
    return this.file.slab.words[this.#row + ScopeColumn.start]!;
  }

  get end(): number {
    return this.file.slab.words[this.#row + ScopeColumn.end]!;
  }

  /** All that is written directly in it, in source order. */
  get definitions(): readonly Definition[] {
    return (this.#definitions ??= this.file.definitionList(this.file.slab.words[this.#row + ScopeColumn.symbols]!));
  }

  get wildcards(): readonly Definition[] {
    if (this.#wildcards) return this.#wildcards;
    const named = this.named("*");
    return (this.#wildcards = named.length === 0 ? named : named.filter(({ kind }) => kind === "wildcard"));
  }

  /** Those of one name, without the ones that have an owner elsewhere. Wildcard imports are named `*`. */
  named(name: string): readonly Definition[] {
    const { definitions } = this;
    if (definitions.length <= MAX_SCANNED) {
      let found = NO_DEFINITIONS;
      for (let index = 0; index < definitions.length; index++) {
        const each = definitions[index]!;
        if (each.name === name && !each.hasOwner) found = found.length === 0 ? [each] : [...found, each];
      }
      return found;
    }
    this.#byName ??= groupByName(definitions.filter((each) => !each.hasOwner));
    return this.#byName.get(name) ?? NO_DEFINITIONS;
  }
}

export const groupByName = (definitions: readonly Definition[]) => groupBy(definitions, ({ name }) => name);
