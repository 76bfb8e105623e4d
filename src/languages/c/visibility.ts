// Which files' declarations a file sees.
import type { Project } from "../../index/project.ts";
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { IncludePaths } from "./include-paths.ts";
import { best, sharedFolders } from "../nearness.ts";

/** Each may hold thousands of headers, so only those in recent use are kept. */
const MAX_KEPT_CLOSURES = 512;
const MAX_HOST_STEPS = 8;

export const isHeader = (file: SourceFile) => !/\.(c|cc|cpp|cxx)$/i.test(file.path);

/** Whether a definition at namespace level has no linkage to other translation units. */
export function isInternal(definition: Definition): boolean {
  if (definition.is(Flag.static) && !definition.scope.owner?.hasMembers) return true;
  for (let { parent } = definition; parent; parent = parent.parent) {
    if (parent.kind === "namespace" && !parent.name) return true;
  }
  return false;
}

/** The `include` folder of a folder around a file is nearer to it than the other folders there. */
function nearness({ path }: SourceFile, from: SourceFile): number {
  const shared = sharedFolders(path, from.path);
  return path.split("/")[shared] === "include" ? shared + 0.5 : shared;
}

export const nearest = (definitions: readonly Definition[], from: SourceFile) =>
  best(definitions, ({ file }) => (file === from ? Infinity : nearness(file, from)));

export class Visibility {
  readonly #project: Project;
  readonly #paths: IncludePaths;
  readonly #closures = new Map<SourceFile, Set<SourceFile>>();
  #active: { from: SourceFile; files: Set<SourceFile> } | undefined;

  constructor(project: Project, paths: IncludePaths) {
    this.#project = project;
    this.#paths = paths;
  }

  /** Where an include may mean several files, any of them may be the source of a name. */
  #filesOf(includes: readonly Expression[]): SourceFile[] {
    return includes.flatMap((each) => this.#paths.candidates(each)).flatMap((path) => this.#project.source(path) ?? []);
  }

  readonly #included = cached((file: SourceFile) => this.#filesOf(file.expressions(["import"])));
  readonly #includedEverywhere = cached((file: SourceFile) => {
    const includes = file.expressions(["import"]);
    const active = includes.filter(({ detail }) => detail !== "dormant");
    return active.length === includes.length ? this.#included(file) : this.#filesOf(active);
  });

  /** Whether a file comes in only through includes that are meant for another platform. */
  isDormant(header: SourceFile, from: SourceFile): boolean {
    const seen = this.seenBy(from);
    if (header === from || !seen.has(header)) return false;
    if (this.#active?.from !== from) {
      const files = new Set([from]);
      for (const each of files) for (const included of this.#includedEverywhere(each)) files.add(included);
      this.#active = { from, files };
    }
    return !this.#active.files.has(header);
  }

  /** The file and all that it includes, at any depth. */
  seenBy(file: SourceFile): ReadonlySet<SourceFile> {
    let seen = this.#closures.get(file);
    if (seen) return seen;
    seen = new Set([file]);
    for (const each of seen) for (const header of this.#included(each)) seen.add(header);
    if (this.#closures.size >= MAX_KEPT_CLOSURES) this.#closures.delete(this.#closures.keys().next().value!);
    this.#closures.set(file, seen);
    return seen;
  }

  /** A file that is not complete in itself relies on what its includers include. This is the outermost of those. */
  readonly hostOf = cached((file: SourceFile) => {
    const chain = [file];
    while (chain.length < MAX_HOST_STEPS) {
      const includer = this.#includerOf(chain.at(-1)!);
      if (!includer || chain.includes(includer)) break;
      chain.push(includer);
    }
    return chain.at(-1)!;
  });

  readonly #includerOf = cached((file: SourceFile) => {
    const segments = file.path.split("/");
    const includers = segments
      .map((_, index) => segments.slice(index).join("/"))
      .flatMap((suffix) => [suffix, `<${suffix}>`, `../${suffix}`, `./${suffix}`])
      .flatMap((spelling) => this.#project.filesMentioning(spelling));
    const nearestFirst = includers
      .map((includer) => ({ includer, shared: sharedFolders(includer.path, file.path) }))
      .sort((a, b) => b.shared - a.shared);
    return nearestFirst.find(({ includer }) => this.#included(includer).includes(file))?.includer;
  });
}
