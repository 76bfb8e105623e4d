// Which symbol each line of a file is in, from the index's cache where it has the file. It never waits for indexing.
import { join } from "node:path";
import { qualifiedName } from "../../analysis/naming.ts";
import { type OutlineEntry, outlineOf } from "../../analysis/outline.ts";
import type { CancelFlag } from "../../cancel.ts";
import { throwIfCancelled } from "../../cancel.ts";
import { Stamps, packPaths } from "../../index/stamps.ts";
import { Store } from "../../index/store.ts";
import { factsPlanner } from "../../languages/queries.ts";
import { languageOfFile } from "../../languages/shebang.ts";
import { extractFiles } from "../../native/extract.ts";
import type { Slab } from "../../native/slab.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fileAlone } from "../map/outline-text.ts";

const FILES_KEPT = 5000;

export interface Enclosing {
  name: string;
  kind: string;
  line: number;
  endLine: number;
}

/** The innermost symbol, by line number. */
export type SymbolsByLine = readonly (Enclosing | undefined)[];

function symbolsByLine(root: string, path: string, slab: Slab): SymbolsByLine {
  const alone = fileAlone(root, path, slab);
  if (!alone) return [];
  const symbols: Enclosing[] = [];
  const add = ({ definition, kind, members }: OutlineEntry) => {
    const { startLine: line, endLine } = definition;
    // A field or an alias on one line is better known by what it is in.
    if (definition.isCallable || endLine > line || (definition.hasMembers && !definition.parent)) {
      symbols.push({ name: qualifiedName(alone.codebase, definition), kind, line, endLine });
    }
    members.forEach(add);
  };
  outlineOf(alone.codebase, alone.file).forEach(add);
  const byLine = new Array<Enclosing | undefined>(slab.lineCount + 1);
  symbols.sort((a, b) => b.endLine - b.line - (a.endLine - a.line));
  for (const symbol of symbols) byLine.fill(symbol, symbol.line, symbol.endLine + 1);
  return byLine;
}

class EnclosingSymbols {
  readonly #workspace: Workspace;
  /** Oldest first. */
  readonly #known = new Map<string, { fingerprint: number; symbols: SymbolsByLine }>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async of(paths: readonly string[], cancel: CancelFlag): Promise<Map<string, SymbolsByLine>> {
    const { root } = this.#workspace;
    const stamps = new Stamps(root, packPaths(paths), paths.length);
    const found = new Map<string, SymbolsByLine>();
    const missing = new Map<string, number>();
    paths.forEach((path, index) => {
      const known = this.#known.get(path);
      if (known?.fingerprint === stamps.fingerprint(index)) found.set(path, known.symbols);
      else missing.set(path, index);
    });
    const take = (path: string, slab: Slab) => {
      throwIfCancelled(cancel);
      const index = missing.get(path)!;
      const symbols = symbolsByLine(root, path, slab);
      found.set(path, symbols);
      missing.delete(path);
      if (slab.status === "parsed" && stamps.isSettled(index)) {
        this.#remember(path, stamps.fingerprint(index), symbols);
      }
    };

    if (missing.size > 0) for (const [path, slab] of this.#indexed(missing, stamps)) take(path, slab);
    const unparsed = [...missing.keys()];
    await extractFiles(
      unparsed
        .map((path) => join(root, path))
        .map((path) => ({ path, plan: factsPlanner.planFor(languageOfFile(path)!, path) })),
      {
        maxFileSize: this.#workspace.settings().maxFileSize,
        cancel,
        onSlab: (index, slab) => take(unparsed[index]!, slab),
      },
    );
    return found;
  }

  #indexed(places: ReadonlyMap<string, number>, stamps: Stamps): Map<string, Slab> {
    const slabs = new Map<string, Slab>();
    const store = new Store(this.#workspace.root);
    try {
      store.discover();
      for (const [path, index] of places) {
        const entry = store.find(path, stamps.fingerprint(index), () => true);
        if (entry) slabs.set(path, entry.segment.slabAt(entry.place));
      }
    } catch {
      // Mending a damaged cache is the index's business; the rest are parsed.
    } finally {
      store.close();
    }
    return slabs;
  }

  #remember(path: string, fingerprint: number, symbols: SymbolsByLine): void {
    this.#known.delete(path);
    this.#known.set(path, { fingerprint, symbols });
    if (this.#known.size > FILES_KEPT) this.#known.delete(this.#known.keys().next().value!);
  }
}

const create = (workspace: Workspace) => new EnclosingSymbols(workspace);

/** `paths` are root-relative source files. One that cannot be parsed has no symbols. */
export const enclosingSymbols = (workspace: Workspace, paths: readonly string[], cancel: CancelFlag) =>
  workspace.state(create).of(paths, cancel);
