// JVM packages. A file's declaration says which one it is in, whatever its folder. Nothing here is particular to Java.
import type { Definition, SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { definitionOf, outside } from "../../resolve/values.ts";

/** The packages that the prelude draws on; `java.awt.List` is another `List`. */
const STANDARD_TYPE = /^java\.(?:lang|util|io|nio|math|security)(?:\.[a-z]+)*\.([A-Z]\w*)$/;
const TEST_FOLDER = /(?:^|\/)src\/\w*[tT]est\w*\//;

export function packageOf(file: SourceFile): string {
  return packageClausesOf(file).join(".");
}

/** Only Scala has more than one, each within the one before. */
export const packageClausesOf = (file: SourceFile): string[] =>
  file.top.definitions.flatMap(({ kind, value }) => (kind === "package" && value?.name.replace(/[\s`]/g, "")) || []);

/** The leading path segments that two files share. Between equals, other modules see main code and not tests. */
function nearness(candidate: SourceFile, from: SourceFile): number {
  const ours = from.path.split("/");
  const theirs = candidate.path.split("/");
  let shared = 0;
  while (shared < ours.length && ours[shared] === theirs[shared]) shared++;
  return TEST_FOLDER.test(candidate.path) ? shared - 0.5 : shared;
}

/** Of twins in several modules or source sets, those nearest to a file. */
export function nearest(twins: readonly Definition[], from: SourceFile): readonly Definition[] {
  if (twins.length === 1) return twins;
  const scores = twins.map(({ file }) => nearness(file, from));
  const best = scores.reduce((a, b) => Math.max(a, b));
  return twins.filter((_, index) => scores[index] === best);
}

/**
 * A package has no value of its own: `a.b` counts as outside until a member of it turns out to be the project's.
 * So finding a class loads only the files that declare its simple name.
 */
export function packageRules(resolver: Resolver) {
  const { declarations, evaluator, project } = resolver;

  /** The package declarations of a package's files, with twins together. */
  const filesIn = cached((key: string) => {
    const byName = new Map<string, Definition[]>();
    for (const each of declarations.all(key.slice(key.lastIndexOf(".") + 1))) {
      const name = each.file.path.slice(each.file.path.lastIndexOf("/") + 1);
      if (each.kind !== "package" || packageOf(each.file) !== key || name.startsWith("package-info.")) continue;
      byName.set(name, [...(byName.get(name) ?? []), each]);
    }
    return [...byName.values()];
  });

  return {
    module: (specifier) => outside(specifier.name),
    // The prelude is not a part of the unnamed package.
    namespaceOf: (file) => (file.isOutside ? undefined : packageOf(file)),
    visibleFrom: nearest,
    preludeName: (name) => STANDARD_TYPE.exec(name)?.[1],
    importedFiles({ specifier, expression, bindings }, standard) {
      // A member is imported from the class that is named, even if that only inherits it.
      const owner = expression.kind === "member" ? definitionOf(evaluator.denote(expression.operand)) : undefined;
      if (owner) return project.has(owner.file.path) ? [owner.file.path] : [];
      const files = standard();
      // Scala may import a package by its name.
      const mayBePackage = bindings[0]?.kind === "wildcard" || expression.file.language === "scala";
      if (files.length > 0 || !mayBePackage) return files;
      return filesIn(specifier).map((twins) => nearest(twins, expression.file)[0]!.file.path);
    },
  } satisfies Rules;
}
