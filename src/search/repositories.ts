import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { repositoryAround, repositoryAt } from "../workspace/git.ts";

export interface NamedRepository {
  /** That of its folder. */
  name: string;
  /** Absolute. */
  root: string;
}

/** The repositories directly below a folder. Hidden ones, links and further work trees of the one around it are not. */
export function repositoriesBelow(folder: string): NamedRepository[] {
  const around = repositoryAround(folder);
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
    .flatMap(({ name }) => {
      const repository = repositoryAt(join(folder, name));
      return repository && repository.commonDir !== around?.commonDir ? { name, root: repository.workTree } : [];
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The repository around the working directory, if there is one, and those directly below it. */
export function repositoriesOf(cwd: string): NamedRepository[] {
  const root = repositoryAround(cwd)?.workTree;
  return [...(root === undefined ? [] : [{ name: basename(root), root }]), ...repositoriesBelow(cwd)];
}
