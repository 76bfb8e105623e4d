// From a target as it is written to the things that a relation is asked of.
import { posix } from "node:path";
import { importsOfPackage } from "../../analysis/importers.ts";
import { usesOfExternal } from "../../analysis/name-matches.ts";
import { type OutlineEntry, outlineOf } from "../../analysis/outline.ts";
import { parseSymbol } from "../../analysis/symbols.ts";
import { UserError } from "../../errors.ts";
import { hasReferences, languageNamed } from "../../languages/catalog.ts";
import type { Definition } from "../../native/facts/index.ts";
import type { Inquiry } from "../navigation/inquiry.ts";
import { fileNotFound, filesAt, looksLikePath, normalized } from "../navigation/paths.ts";

export type Subject =
  | { is: "symbol"; definition: Definition }
  /** `path` is root-relative, or for a package its name. `specifier` is what imports call it. */
  | { is: "file" | "folder" | "package"; path: string; paths: readonly string[]; specifier?: string }
  | { is: "external"; names: string[] };

export type Files = Extract<Subject, { paths: unknown }>;

const file = (path: string): Files => ({ is: "file", path, paths: [path] });

/** In Go and Java a folder is a package, of which the folders below it are no part. */
function folder({ codebase: { snapshot } }: Inquiry, path: string): Files[] {
  const own = snapshot.filesIn(path);
  const isPackage = own.some((each) => /\.(?:go|java)$/.test(each));
  const paths = isPackage ? own : snapshot.paths.filter((each) => each.startsWith(path && `${path}/`));
  return paths.length > 0 ? [{ is: isPackage ? "package" : "folder", path, paths }] : [];
}

function filesOrFolder(inquiry: Inquiry, target: string): Files[] {
  const files = filesAt(inquiry, target).map(file);
  const path = files.length > 0 ? undefined : inquiry.pathOf(normalized(target) || ".");
  return path === undefined ? files : folder(inquiry, path);
}

/** `shop.door`, `shop::door` or `shop/door`: the files or folders whose path ends so, without an extension. */
function modulesNamed(inquiry: Inquiry, target: string): Files[] {
  const written = normalized(target).replace(/\/$/, "");
  const end = `/${written.includes("/") ? written : written.replace(/^crate::/, "").replace(/::|\./g, "/")}`;
  const folders = new Set<string>();
  const files: Files[] = [];
  for (const path of inquiry.codebase.snapshot.files.sources) {
    const at = `/${path}`.lastIndexOf(`${end}/`);
    if (at >= 0) folders.add(path.slice(0, at + end.length - 1));
    else if (`/${path.slice(0, -posix.extname(path).length)}`.endsWith(end)) files.push(file(path));
  }
  return [...files, ...[...folders].flatMap((path) => folder(inquiry, path))];
}

/** A package as imports name it, whether it is the project's or not. */
function packageNamed({ codebase, deadline }: Inquiry, specifier: string): Files[] {
  const imports = importsOfPackage(codebase, specifier, deadline);
  const paths = [...new Set(imports.flatMap(({ loads }) => loads))].sort();
  return imports.length > 0 ? [{ is: "package", path: specifier, paths, specifier }] : [];
}

function firstFound<Found>(inquiry: Inquiry, target: string, ways: (() => Found[])[], hint = () => ""): Found[] {
  for (const way of ways) {
    const found = way();
    if (found.length > 0) return found;
  }
  throw new UserError(
    looksLikePath(inquiry, target) ? fileNotFound(inquiry, target) : inquiry.notFound(target) + hint(),
  );
}

/** Where uses are not followed, an answer of "none" would be a guess. */
function withKnownUses(inquiry: Inquiry, definitions: readonly Definition[]): Definition[] {
  const known = definitions.filter(({ file }) => hasReferences(languageNamed(file.language)));
  const [first] = definitions;
  if (known.length > 0 || !first) return known;
  throw new UserError(`The uses of ${inquiry.spell(first)} are not followed in ${first.file.language}. Use grep.`);
}

/** A folder needs a slash here, so that it never answers for a symbol of its name. Throws if there is none. */
export function symbolsNamed(inquiry: Inquiry, target: string, external: "add" | "offer" | undefined): Subject[] {
  const { codebase, deadline } = inquiry;
  const { names, path } = parseSymbol(target);
  const isExternal = () =>
    external !== undefined && path === undefined && usesOfExternal(codebase, names, deadline).length > 0;
  const isPath = /[\\/]|^\.$/.test(target);
  const ways: (() => Subject[])[] = [
    () => (isPath ? filesOrFolder(inquiry, target) : []),
    () => withKnownUses(inquiry, inquiry.find(target)).map((definition) => ({ is: "symbol", definition })),
    () => (target.includes(".") ? filesAt(inquiry, target).map(file) : []),
    () => (external === "add" && isExternal() ? [{ is: "external", names }] : []),
  ];
  return firstFound(inquiry, target, ways, () =>
    isExternal() ? ' The option "external" lists the uses of that name.' : "",
  );
}

/** A symbol stands for its file. Throws if there is none. */
export function filesNamed(inquiry: Inquiry, target: string): Files[] {
  return firstFound(inquiry, target, [
    () => filesOrFolder(inquiry, target),
    () => {
      const [imported] = packageNamed(inquiry, target.trim());
      // `json` is the standard module if that is what imports get, though the project may have a json.py somewhere.
      const modules = imported?.paths.length === 0 ? [] : modulesNamed(inquiry, target);
      const meant = imported
        ? modules.filter(({ paths }) => paths.some((each) => imported.paths.includes(each)))
        : modules;
      return meant.length > 0 || !imported ? meant : [imported];
    },
    () => [...new Set(inquiry.find(target).map(({ file }) => file.path))].map(file),
  ]);
}

/** The symbol, or all that the files define. */
export function definitionsOf({ codebase }: Inquiry, subject: Subject): Definition[] {
  if (subject.is === "symbol") return [subject.definition];
  if (subject.is === "external") return [];
  const flat = (entries: readonly OutlineEntry[]): Definition[] =>
    entries.flatMap(({ definition, members }) => [definition, ...flat(members)]);
  return subject.paths.flatMap((path) => {
    const source = codebase.snapshot.source(path);
    return source && hasReferences(languageNamed(source.language)) ? flat(outlineOf(codebase, source)) : [];
  });
}
