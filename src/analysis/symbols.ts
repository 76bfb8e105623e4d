// From a symbol as someone writes it to its definitions.
import { posix } from "node:path";
import { anySlab } from "../index/documents.ts";
import type { NameRole } from "../index/name-table.ts";
import { isDocument, languageOfPath } from "../languages/catalog.ts";
import { type Definition, Flag, SourceFile, type SymbolKind } from "../native/facts/index.ts";
import { definitionOf } from "../resolve/values.ts";
import { nearestNames } from "./suggest.ts";
import type { Codebase } from "./codebase.ts";
import { findInDocuments } from "./documents.ts";
import { principalOf } from "./identity.ts";
import { ownerOf, qualifiedName } from "./naming.ts";
import { isTestPath } from "./test-code.ts";

export interface WrittenSymbol {
  /** A file or folder, or the end of a file's path. */
  path?: string | undefined;
  /** The owners, then the name. */
  names: string[];
  line?: number | undefined;
  /** The number of parameters, as in `ring/2`. */
  arity?: number | undefined;
}

const NOT_SYMBOLS = new Set<SymbolKind>(["parameter", "typeParameter", "wildcard", "package", "extension"]);
/** How many files are read for a name to suggest. */
const MAX_FILES_FOR_SUGGESTIONS = 1500;

/** `name`, `Owner.name` or `path:name`, with `@line` to pick among twins. `::` and `#` may stand for the dot. */
export function parseSymbol(text: string): WrittenSymbol {
  // A key or heading may hold any sign, a colon too.
  const inDocument = /^(.+?\.\w+):(.*?)(?:@(\d+))?$/s.exec(text.trim());
  const isKey = inDocument !== null && isDocument(inDocument[1]!);
  const [, path, name = "", line] = isKey ? inDocument : /^(?:(.*[^:]):(?!:))?(.*?)(?:@(\d+))?$/s.exec(text.trim())!;
  const arity = isKey ? undefined : /(?<=[\w?!]\/)\d+$/.exec(name)?.[0];
  const names = isKey
    ? name.split(".")
    : name
        .slice(0, arity === undefined ? undefined : -arity.length - 1)
        .replace(/(?<=[^.:])(?<!operator)\(\)$/, "")
        .replace(/^\(\*?(\w+)\)\./, "$1.")
        .split(/::|(?<=[^.])#|(?<!^module(?=\.exports))\.(?![^[]*\])/);
  return {
    path: path?.replaceAll("\\", "/").replace(/^\.\//, ""),
    names: names.filter(Boolean),
    line: line === undefined ? undefined : Number(line),
    ...(arity !== undefined && { arity: Number(arity) }),
  };
}

export const isAtPath = (file: string, path: string) =>
  file === path || file.endsWith(`/${path}`) || file.startsWith(path.endsWith("/") ? path : `${path}/`);

/** The principal definitions that fit, the likeliest first. Only the exact name fits. */
export function findSymbols(codebase: Codebase, symbol: WrittenSymbol): Definition[] {
  for (const reading of readingsOf(symbol)) {
    const found = findAsWritten(codebase, reading);
    if (found.length > 0)
      return found.filter(({ parameters }) => (symbol.arity ?? parameters.length) === parameters.length);
  }
  return [];
}

/** A shell function's name may hold `::` or a dot, and in `Horn:ring` what looks like a path is the owner. */
function readingsOf(symbol: WrittenSymbol): WrittenSymbol[] {
  const { path, names, line } = symbol;
  const whole = names.length > 1 ? ["::", "."].map((mark) => ({ path, names: [names.join(mark)], line })) : [];
  const isOwner = path !== undefined && /^[\w.]+$/.test(path) && !languageOfPath(path);
  return [symbol, ...whole, ...(isOwner ? [{ names: [...path.split("."), ...names], line }] : [])];
}

function findAsWritten(codebase: Codebase, symbol: WrittenSymbol): Definition[] {
  const { names, line } = symbol;
  const documents = documentsAt(codebase, symbol.path);
  if (documents.length > 0) return [...atLine(findInDocuments(codebase, documents, names), line)];
  const paths = pathsDeclaring(codebase, symbol, "declared");
  const defining = pathsDeclaring(codebase, symbol, "defined");
  const declaredIn = (some: readonly string[]) =>
    some.flatMap((path) => codebase.snapshot.source(path)?.declarations(names.at(-1)!) ?? []);
  const owners = names.slice(0, -1);
  const withOwner = new Set(owners.length > 0 ? codebase.snapshot.pathsWith(owners.at(-1)!, "mentioned") : paths);
  const written = names.join(".");
  const isOwned = (each: Definition) =>
    owners.length === 0 || `.${qualifiedName(codebase, each)}`.endsWith(`.${written}`);

  // A file that declares a member also names its owner, which spares loading all the others.
  const ways = [
    () => declaredIn(defining.filter((path) => withOwner.has(path))).filter(isOwned),
    () => declaredIn(paths.filter((path) => withOwner.has(path))).filter(isOwned),
    () => (owners.length > 0 ? declaredIn(paths).filter((each) => isInModule(codebase, each, names)) : []),
    () => inheritedMembers(codebase, symbol),
    () => (symbol.path === undefined ? [] : nestedDefinitions(codebase, symbol).filter(isOwned)),
    () =>
      symbol.path === undefined
        ? nestedDefinitions(codebase, symbol).filter((each) => !each.isVariable && isOwned(each))
        : [],
  ];
  for (const way of ways) {
    const found = thingsDefinedBy(codebase, atLine(way(), line));
    if (found.length > 0) return ranked(codebase, found);
  }
  return [];
}

function documentsAt({ snapshot }: Codebase, path: string | undefined): readonly string[] {
  if (path === undefined || !isDocument(path)) return [];
  return snapshot.has(path) ? [path] : snapshot.filesNamed(posix.basename(path)).filter((each) => isAtPath(each, path));
}

function pathsDeclaring({ snapshot }: Codebase, { path, names }: WrittenSymbol, role: NameRole) {
  const paths = names.length > 0 ? snapshot.pathsWith(names.at(-1)!, role) : [];
  if (path === undefined) return paths;
  return snapshot.has(path) ? paths.filter((each) => each === path) : paths.filter((each) => isAtPath(each, path));
}

/** `shop.door.Door.ring` and `chi.NewRouter` start with a module or package, which the file's path spells. */
function isInModule(codebase: Codebase, definition: Definition, names: readonly string[]): boolean {
  const own = qualifiedName(codebase, definition).split(".");
  const module = names.slice(0, -own.length).filter((name) => name !== "crate");
  if (own.length >= names.length || names.slice(-own.length).join() !== own.join()) return false;
  const { path, top } = definition.file;
  const declared = top.definitions.flatMap(({ kind, name }) => (kind === "package" ? name.split(".") : []));
  const steps = [
    ...path
      .replace(/\.[^./]*$/, "")
      .replaceAll("-", "_")
      .split("/"),
    ...declared,
  ];
  let at = 0;
  return module.every((name) => (at = steps.indexOf(name, at) + 1) > 0);
}

/** `Child.run`, where only an ancestor declares `run`. */
function inheritedMembers(codebase: Codebase, { path, names }: WrittenSymbol): Definition[] {
  if (names.length < 2) return [];
  return findSymbols(codebase, { path, names: names.slice(0, -1) }).flatMap((type) => {
    const resolver = type.hasMembers ? codebase.resolverFor(type.file) : undefined;
    const order = resolver?.hierarchy.ancestry(type).order ?? [];
    const layers = order.map((each) => resolver!.declarations.ownMembers(each, names.at(-1)!));
    return layers.find((members) => members.length > 0) ?? [];
  });
}

/** Those inside functions, which count only where nothing else has the name. */
function nestedDefinitions(codebase: Codebase, symbol: WrittenSymbol): Definition[] {
  return pathsDeclaring(codebase, symbol, "mentioned").flatMap((path) => {
    const definitions = codebase.snapshot.source(path)?.definitions ?? [];
    return definitions.filter((each) => each.name === symbol.names.at(-1) && each.is(Flag.local));
  });
}

function atLine(definitions: readonly Definition[], line: number | undefined): readonly Definition[] {
  if (line === undefined) return definitions;
  const exact = definitions.filter((each) => each.line === line);
  return exact.length > 0 ? exact : definitions.filter((each) => each.startLine <= line && line <= each.endLine);
}

/** Imports and re-exports define nothing; they lead to a definition only if none has the name itself. */
function thingsDefinedBy(codebase: Codebase, candidates: readonly Definition[]): Definition[] {
  const named = candidates.filter((each) => !NOT_SYMBOLS.has(each.kind) && !isStrayAssignment(codebase, each));
  const own = named.filter((each) => !each.isAlias && !isHandedOn(each));
  const found =
    own.length > 0
      ? own
      : named.flatMap((each) => {
          const target = each.value && definitionOf(codebase.resolverFor(each.file)?.evaluator.denote(each.value));
          return target ?? (each.kind === "import" ? [] : each);
        });
  const principals = new Set(found.filter(({ file }) => !file.isOutside).map((each) => principalOf(codebase, each)));
  // In Java and C++ a class's name is also that of its constructors.
  return [...principals].filter(
    (each) => each.kind !== "constructor" || !principals.has(ownerOf(codebase, each) as Definition),
  );
}

/** `other.x = 1` sets something that is defined elsewhere. */
const isStrayAssignment = (codebase: Codebase, definition: Definition) =>
  definition.isVariable && definition.hasOwner && !ownerOf(codebase, definition);

/** The `mix` in `module.exports = { mix }`. */
const isHandedOn = (definition: Definition) =>
  definition.isVariable && definition.parent?.kind === "object" && definition.value?.path?.at(-1) === definition.name;

/** Production code before tests, bodies before mere declarations, types and functions before variables, then top level. */
function ranked(codebase: Codebase, definitions: readonly Definition[]): Definition[] {
  const rank = (each: Definition) =>
    8 * Number(isTestPath(each.file.path)) +
    4 * Number(each.isVariable) +
    2 * Number(each.is(Flag.declaration)) +
    Number(ownerOf(codebase, each) !== undefined);
  const inOrder = (a: Definition, b: Definition) =>
    a.file === b.file ? a.nameStart - b.nameStart : a.file.path < b.file.path ? -1 : 1;
  const ranks = new Map(definitions.map((each) => [each, rank(each)]));
  return [...definitions].sort((a, b) => ranks.get(a)! - ranks.get(b)! || inOrder(a, b));
}

/** The innermost named definition around a line, other than a function's own variables. */
export function symbolAt(codebase: Codebase, file: SourceFile, line: number): Definition | undefined {
  const around = file.definitions.filter(
    (each) =>
      each.name &&
      !NOT_SYMBOLS.has(each.kind) &&
      !each.isAlias &&
      !(each.isVariable && (each.is(Flag.local) || (each.hasOwner && each.line !== line))) &&
      each.startLine <= line &&
      line <= each.endLine,
  );
  const found = around.find((each) => each.line === line) ?? around.sort((a, b) => b.start - a.start)[0];
  return found && principalOf(codebase, found);
}

/** What may have been meant by a symbol that was not found: the same name elsewhere, or else similar names. */
export function suggestSymbols(codebase: Codebase, { path, names }: WrittenSymbol): (Definition | string)[] {
  const name = names.at(-1) ?? "";
  const namesakes = findSymbols(codebase, { path, names });
  const elsewhere = namesakes.length > 0 ? namesakes : findSymbols(codebase, { names: [name] });
  if (elsewhere.length > 0) return elsewhere.slice(0, 3);

  const { snapshot } = codebase;
  const near = names.length > 1 ? snapshot.pathsWith(names.at(-2)!, "defined") : [];
  const paths =
    path === undefined ? snapshot.files.sources : snapshot.files.sources.filter((each) => isAtPath(each, path));
  const known = new Set<string>();
  for (const each of [...near, ...paths, ...documentsAt(codebase, path)].slice(0, MAX_FILES_FOR_SUGGESTIONS)) {
    const slab = anySlab(snapshot, each);
    if (slab?.status !== "parsed") continue;
    for (const definition of new SourceFile(each, slab).definitions) {
      if (!definition.is(Flag.local) && !definition.isAlias && !NOT_SYMBOLS.has(definition.kind))
        known.add(definition.name);
    }
  }
  known.delete(name);
  return nearestNames(name, known);
}
