// The imports that load a file, and those that a file makes.
import { familyOf } from "../languages/catalog.ts";
import { isLink } from "../languages/formats/links.ts";
import type { Expression, SourceFile } from "../native/facts/index.ts";
import { type Import, importsOf } from "../resolve/imports.ts";
import type { Codebase } from "./codebase.ts";
import { type Deadline, NEVER } from "./deadline.ts";
import { perCodebase } from "./per-codebase.ts";

export interface Importer {
  file: SourceFile;
  entry: Import;
  /** Which of the wanted files it loads. */
  loads: string[];
}

/** A file's imports in source order, with all that each loads. Its import of itself does not count. */
export const importsIn = perCodebase((codebase, path: string): readonly Importer[] => {
  const file = codebase.snapshot.source(path);
  const imports = file && codebase.resolverFor(file)?.imports;
  if (!imports) return [];
  return importsOf(file).flatMap((entry) => {
    const loads = imports.filesOf(entry);
    return loads.length === 1 && loads[0] === path ? [] : { file, entry, loads: loads.filter((each) => each !== path) };
  });
});

const stemOf = (segment: string) => segment.replace(/[.?].*/s, "");
const stemsByFile = new WeakMap<SourceFile, { stem: string; expression: Expression }[]>();

/** A relative specifier ends in the name of its file or of a folder above it, so most need not be resolved. */
function mayLoad(codebase: Codebase, path: string, stems: ReadonlySet<string>, wanted: ReadonlySet<string>): boolean {
  const file = codebase.snapshot.source(path);
  if (!file) return false;
  let specifiers = stemsByFile.get(file);
  if (!specifiers) {
    specifiers = file.expressions(["import"]).map((expression) => {
      const { name } = expression;
      return {
        stem: name.startsWith(".") && !isLink(expression) ? stemOf(name.slice(name.lastIndexOf("/") + 1)) : "",
        expression,
      };
    });
    stemsByFile.set(file, specifiers);
  }
  const { imports } = codebase.resolverFor(file)!;
  return specifiers.some(
    ({ stem, expression }) =>
      (stem === "" || stems.has(stem)) &&
      imports.filesOf({ specifier: expression.name, expression, bindings: [] }).some((each) => wanted.has(each)),
  );
}

/** In order of path and position. `among` limits who is asked. */
export function importersOf(
  codebase: Codebase,
  paths: readonly string[],
  deadline: Deadline = NEVER,
  among?: (path: string) => boolean,
): Importer[] {
  const wanted = new Set(paths);
  const families = new Set(paths.map((path) => codebase.snapshot.familyAt(path)));
  if (families.has("styles")) families.add("ecmascript");
  const stems = new Set(paths.flatMap((path) => path.split("/").map(stemOf)));
  const found: Importer[] = [];
  for (const path of codebase.snapshot.files.sources) {
    const family = codebase.snapshot.familyAt(path);
    if (!family || !(families.has(undefined) || families.has(family)) || (among && !among(path))) continue;
    if (deadline.isUp()) break;
    if (family === "ecmascript" && !mayLoad(codebase, path, stems, wanted)) continue;
    for (const each of importsIn(codebase, path)) {
      const loads = each.loads.filter((loaded) => wanted.has(loaded));
      if (loads.length > 0) found.push({ ...each, loads });
    }
  }
  return found;
}

/** The imports that spell a package's name, or that of a module in it. */
export function importsOfPackage(codebase: Codebase, name: string, deadline: Deadline = NEVER): Importer[] {
  const plain = (specifier: string) => specifier.replace(/^node:|^<|>$/g, "").replaceAll("::", ".");
  const wanted = plain(name);
  const isWanted = ({ specifier, expression }: Import) => {
    const written = plain(specifier);
    // `lodash.merge` is a package of its own, and a Go package has none below it.
    const separator =
      { bash: "/", ecmascript: "/", ruby: "/", c: "/", go: "", php: "\\", styles: "/" }[
        familyOf(expression.file.language)!
      ] ?? ".";
    return written === wanted || (separator !== "" && written.startsWith(wanted + separator));
  };
  return codebase.snapshot.files.sources.flatMap((path) => {
    const file = !deadline.isUp() && codebase.snapshot.source(path);
    return file && importsOf(file).some(isWanted)
      ? importsIn(codebase, path).filter(({ entry }) => isWanted(entry))
      : [];
  });
}

/** The imports that found no file and end in this one's name, as with an alias that only a bundler knows. */
export function unresolvedImportsLike(codebase: Codebase, path: string, deadline: Deadline = NEVER): Importer[] {
  const [own = "", folder = ""] = path.split("/").map(stemOf).reverse();
  const name = ["index", "__init__", "mod"].includes(own) ? folder : own;
  const family = codebase.snapshot.familyAt(path);
  const fits = (specifier: string) =>
    stemOf(specifier.slice(specifier.lastIndexOf("/") + 1)) === name ||
    (family === "python" && specifier.endsWith(`.${name}`));
  return codebase.snapshot.files.sources.flatMap((each) => {
    const file =
      name &&
      family &&
      codebase.snapshot.familyAt(each) === family &&
      !deadline.isUp() &&
      codebase.snapshot.source(each);
    if (!file || !file.expressions(["import"]).some((expression) => fits(expression.name))) return [];
    const { imports } = codebase.resolverFor(file)!;
    return importsIn(codebase, each).filter(
      ({ entry, loads }) => loads.length === 0 && fits(entry.specifier) && !imports.isOutside(entry),
    );
  });
}
