import type { Snapshot } from "../index/snapshot.ts";
import { type IndexOptions, type Indexed, indexWorkspace } from "../index/source-index.ts";
import { familyOf } from "../languages/catalog.ts";
import { familyNamed } from "../languages/families.ts";
import type { SourceFile } from "../native/facts/index.ts";
import { cached } from "../resolve/memo.ts";
import { Resolver } from "../resolve/resolver.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A snapshot with the resolvers that answer for it. They are made on demand and last as long as it does. */
export class Codebase {
  readonly snapshot: Snapshot;
  readonly #resolverOf = cached((family: string) => new Resolver(this.snapshot, familyNamed(family)));

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  /** Undefined for markup and data, which have nothing to resolve. */
  resolverFor(file: SourceFile): Resolver | undefined {
    const family = familyOf(file.language);
    return family === undefined ? undefined : this.#resolverOf(family);
  }
}

const codebases = new WeakMap<Snapshot, Codebase>();

/** The workspace as it is now. While nothing changes, the same codebase comes back with all that it has resolved. */
export async function openCodebase(
  workspace: Workspace,
  options?: IndexOptions,
): Promise<Indexed & { codebase: Codebase }> {
  const indexed = await indexWorkspace(workspace, options);
  const codebase = codebases.get(indexed.snapshot) ?? new Codebase(indexed.snapshot);
  codebases.set(indexed.snapshot, codebase);
  return { ...indexed, codebase };
}
