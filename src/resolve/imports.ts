// A file's imports, and the files that they load.
import type { Definition, Expression, SourceFile } from "../native/facts/index.ts";
import { Part } from "./part.ts";
import { type Value, optionsOf } from "./values.ts";

export interface Import {
  /** The module as written, or the whole path where a language imports by path. */
  readonly specifier: string;
  /** An `import` expression, or the path. */
  readonly expression: Expression;
  /** The names that it binds; a wildcard is named `*`. */
  readonly bindings: readonly Definition[];
}

function rootOf(expression: Expression): Expression {
  let root = expression;
  while (root.kind === "member") root = root.operand;
  return root;
}

/** In source order. */
export function importsOf(file: SourceFile): Import[] {
  const byModule = new Map(file.expressions(["import"]).map((expression) => [expression, [] as Definition[]]));
  const byPath: Import[] = [];
  for (const binding of file.definitionsOfKind(["import", "wildcard"])) {
    const { value } = binding;
    if (!value || binding.form === "implied") continue;
    const { path } = value;
    if (path) byPath.push({ specifier: path.join("."), expression: value, bindings: [binding] });
    else byModule.get(rootOf(value))?.push(binding);
  }
  // A module marked `implied` is only the first segment of an import that has an entry of its own.
  const modules = [...byModule].filter(([expression]) => expression.detail !== "implied");
  return [
    ...modules.map(([expression, bindings]) => ({ specifier: expression.name, expression, bindings })),
    ...byPath,
  ].sort((a, b) => a.expression.start - b.expression.start);
}

function filesOf(value: Value): string[] {
  return optionsOf(value).flatMap((option) => {
    const file =
      option.is === "module" ? option.file : option.is === "defined" ? option.definitions[0]!.file : undefined;
    return file && !file.isOutside ? file.path : [];
  });
}

export class Imports extends Part {
  /** The project's files that an import loads directly, source or not. */
  filesOf(entry: Import): readonly string[] {
    const standard = () => filesOf(this.resolver.evaluator.denote(entry.expression));
    return [...new Set(this.resolver.rules.importedFiles?.(entry, standard) ?? standard())];
  }

  /** For an import that loads no file of the project: whether it is known to be from outside, and not just not found. */
  isOutside(entry: Import): boolean {
    const value = this.resolver.evaluator.denote(entry.expression);
    return value.is === "outside" || (value.is === "defined" && value.definitions[0]!.file.isOutside);
  }
}
