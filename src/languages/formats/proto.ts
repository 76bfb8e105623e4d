// Protobuf: a type is sought from the innermost message or package outward, in the file and those that it imports.
import { posix } from "node:path";
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, defined, outside } from "../../resolve/values.ts";
import { filesEndingIn, foldersUpFrom } from "./links.ts";

const packageOf = (file: SourceFile) => file.top.definitions.find(({ kind }) => kind === "package")?.name ?? "";
const isType = ({ kind }: Definition) => kind === "struct" || kind === "enum";
const within = (outer: string, name: string) => (outer ? `${outer}.${name}` : name);

export function createRules({ project }: Resolver): Rules {
  /** The build names the import roots. Most are a folder above the importer; failing that, one file's path ends so. */
  function candidatesFor({ name, file }: Expression): string[] {
    const above = foldersUpFrom(file.folder).find((folder) => project.has(posix.join(folder, name)));
    return above === undefined ? filesEndingIn(project, name) : [posix.join(above, name)];
  }

  function module(specifier: Expression): Value {
    const [path, ...others] = candidatesFor(specifier);
    if (path === undefined) return outside(specifier.name);
    const file = others.length === 0 && project.source(path);
    return file ? { is: "module", file } : UNKNOWN;
  }

  const visibleFrom = cached((from: SourceFile) => {
    const files = new Set([from]);
    for (const file of files) {
      for (const specifier of file.expressions(["import"])) {
        const value = file === from || specifier.detail === "public" ? module(specifier) : UNKNOWN;
        if (value.is === "module") files.add(value.file);
      }
    }
    return [...files].map((file) => ({ file, key: packageOf(file) }));
  });

  function inPackage(key: string, name: string, from: SourceFile): Value | undefined {
    const visible = visibleFrom(from);
    const types = visible.flatMap((each) => (each.key === key ? each.file.top.named(name).filter(isType) : []));
    if (types.length > 0) return defined(types.slice(0, 1));
    const inner = within(key, name);
    return visible.some((each) => `${each.key}.`.startsWith(`${inner}.`)) ? { is: "namespace", key: inner } : undefined;
  }

  const nestedIn = (type: Definition, name: string) => {
    const found = type.body?.named(name).filter(isType);
    return found?.length ? defined(found) : undefined;
  };

  return {
    module,
    lookup(expression) {
      const { name, scope, file } = expression;
      const isAbsolute = expression.is(Flag.static);
      for (let type = isAbsolute ? undefined : scope.enclosing; type; type = type.parent) {
        const found = nestedIn(type, name);
        if (found) return found;
      }
      const steps = isAbsolute ? [] : packageOf(file).split(".");
      for (let count = steps.length; count >= 0; count--) {
        const found = inPackage(steps.slice(0, count).join("."), name, file);
        if (found) return found;
      }
      return outside(name);
    },
    member(receiver, name, _use, from, standard) {
      if (receiver.is === "namespace")
        return inPackage(receiver.key, name, from) ?? outside(within(receiver.key, name));
      return standard();
    },
  };
}
