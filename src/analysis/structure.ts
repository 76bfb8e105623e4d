// The classes, functions and imports of some files, as plain data.
import { type CancelFlag, throwIfCancelled } from "../cancel.ts";
import { type Definition, type Expression, Flag, type SourceFile } from "../native/facts/index.ts";
import { importsOf } from "../resolve/imports.ts";
import type { Codebase } from "./codebase.ts";
import { type Description, describe } from "./describe.ts";
import { ownerOf, qualifiedName } from "./naming.ts";
import { type OutlineEntry, outlineOf } from "./outline.ts";

export interface SymbolRow extends Description {
  name: string;
  /** Only where it differs from the name. */
  qualifiedName?: string;
  kind: string;
  file: string;
}

export interface ClassRow extends SymbolRow {
  /** As written. */
  supertypes: string[];
  /** Also those that other files define for it. */
  methods: SymbolRow[];
  fields: SymbolRow[];
}

export interface ImportRow {
  file: string;
  line: number;
  /** The module as written. */
  path: string;
  /** The names that it binds. */
  names: string[];
  /** The project's files that it loads. Absent if they were not looked for. */
  resolved?: string[];
}

export interface Structure {
  classes: ClassRow[];
  functions: SymbolRow[];
  imports: ImportRow[];
}

export interface StructureOptions {
  display: (path: string) => string;
  /** Only a codebase with the whole workspace can tell which files an import loads. */
  resolveImports: boolean;
  cancel?: CancelFlag | undefined;
}

const flatten = (entries: readonly OutlineEntry[]): OutlineEntry[] =>
  entries.flatMap((entry) => [entry, ...flatten(entry.members)]);

function isClass(codebase: Codebase, { definition, members }: OutlineEntry): boolean {
  if (codebase.resolverFor(definition.file)?.rules.isClass?.(definition)) return true;
  const { kind } = definition;
  // Ruby's modules are mixed into classes; elsewhere a module only groups names.
  if (kind === "module") return definition.file.language === "ruby";
  if (kind === "object" || kind === "variant") return false;
  // A constructor function has methods on its prototype.
  if (definition.isCallable) return members.some((each) => each.definition.owner?.name === "prototype");
  return kind === "type" || (definition.hasMembers && !(definition.is(Flag.declaration) && members.length === 0));
}

/** A `#define` without parameters is a constant or an include guard. */
const isFunction = ({ isCallable, rawSignature }: Definition) =>
  isCallable && !/^#\s*define\s+\w+(?![\w(])/.test(rawSignature);

/** Facts join the segments of a path with dots. */
const PATH_SEPARATORS: Record<string, string> = { php: "\\", rust: "::" };

function writtenName(type: Expression): string {
  return type.kind === "generic" ? writtenName(type.operand) : (type.path?.join(".") ?? "(computed)");
}

function importRows(codebase: Codebase, file: SourceFile, { display, resolveImports }: StructureOptions): ImportRow[] {
  const imports = resolveImports ? codebase.resolverFor(file)?.imports : undefined;
  return importsOf(file).map((entry) => ({
    file: display(file.path),
    line: entry.expression.line,
    path: entry.specifier.replaceAll(".", PATH_SEPARATORS[file.language] ?? "."),
    names: entry.bindings.map(({ name }) => name),
    ...(imports && { resolved: imports.filesOf(entry).map(display) }),
  }));
}

/** For each function that one of `entries` implements, its prototypes among them. */
function prototypesAmong(codebase: Codebase, entries: readonly OutlineEntry[]) {
  const listed = new Set(entries.map(({ definition }) => definition));
  const prototypes = new Map<Definition, Definition[]>();
  for (const definition of listed) {
    if (!definition.isCallable || !definition.is(Flag.declaration)) continue;
    const body = codebase.resolverFor(definition.file)?.rules.implementationOf?.(definition);
    if (!body || body === definition || !listed.has(body)) continue;
    if (!prototypes.get(body)?.push(definition)) prototypes.set(body, [definition]);
  }
  return prototypes;
}

export function structureOf(codebase: Codebase, files: readonly SourceFile[], options: StructureOptions): Structure {
  const { display, cancel } = options;
  const entries = files.flatMap((file) => (throwIfCancelled(cancel), flatten(outlineOf(codebase, file))));
  const prototypes = prototypesAmong(codebase, entries);
  const implemented = new Set([...prototypes.values()].flat());
  const rowOf = ({ definition, kind }: OutlineEntry): SymbolRow => {
    throwIfCancelled(cancel);
    const { name, file } = definition;
    const qualified = qualifiedName(codebase, definition);
    const description = describe(definition, prototypes.get(definition));
    return {
      name,
      ...(qualified !== name && { qualifiedName: qualified }),
      kind,
      file: display(file.path),
      ...description,
    };
  };

  const classes = new Map<Definition | undefined, ClassRow>();
  const parents = new Map<OutlineEntry, Definition>();
  for (const entry of entries) {
    for (const member of entry.members) parents.set(member, entry.definition);
    if (!isClass(codebase, entry)) continue;
    const written = entry.definition.supertypes.filter(({ name }) => !name.startsWith("_"));
    const supertypes = written.map(({ operand }) => writtenName(operand));
    classes.set(entry.definition, { ...rowOf(entry), supertypes, methods: [], fields: [] });
  }
  const functions: SymbolRow[] = [];
  for (const entry of entries) {
    const { definition } = entry;
    if (classes.has(definition) || implemented.has(definition) || definition.kind === "namespace") continue;
    const owner = classes.get(parents.get(entry) ?? ownerOf(codebase, definition));
    if (isFunction(definition)) (owner?.methods ?? functions).push(rowOf(entry));
    else owner?.fields.push(rowOf(entry));
  }
  const imports = files.flatMap((file) => (throwIfCancelled(cancel), importRows(codebase, file, options)));
  return { classes: [...classes.values()], functions, imports };
}
