import { posix } from "node:path";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { type Value, outside } from "../../resolve/values.ts";

export function createRules({ project }: Resolver): Rules {
  function moduleAt(path: string): Value | undefined {
    const file = project.source(posix.join(path, "__init__.py")) ?? project.source(`${path}.py`);
    return file && { is: "module", file };
  }
  return {
    dynamic: true,
    constructorName: "__init__",
    callOperator: "__call__",
    module({ name, file }) {
      const dots = /^\.*/.exec(name)![0].length;
      const base = dots === 0 ? "" : posix.join(file.folder, "../".repeat(dots - 1));
      return moduleAt(posix.join(base, name.slice(dots).replaceAll(".", "/"))) ?? outside(name);
    },
    member: (receiver, name, _use, _from, standard) =>
      standard() ?? (receiver.is === "module" ? moduleAt(posix.join(receiver.file.folder, name)) : undefined),
  };
}
