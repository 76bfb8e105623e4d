import { join } from "node:path";
import { gitRecords, repositoryAround } from "./git.ts";
import { type Stamp, isProvablyUnchanged, takeStamp } from "./stamp.ts";

// Keeps a command line well within what Windows allows; past it, listing the whole index is as quick.
const longestPathList = 8000;

/** Asks git what it tracks under some folders, and asks again only when its index or the question changes. */
export class TrackedFiles {
  readonly #root: string;
  readonly #answers = new Map<string, { folders: Set<string>; index: Stamp; paths: Set<string> }>();

  constructor(root: string) {
    this.#root = root;
  }

  /** The tracked files under `folders`, and the folders that lead to them. All paths are root-relative. */
  async under(repository: string, folders: readonly string[]): Promise<ReadonlySet<string>> {
    const earlier = this.#answers.get(repository);
    if (earlier && folders.every((folder) => earlier.folders.has(folder)) && isProvablyUnchanged(earlier.index)) {
      return earlier.paths;
    }
    const cwd = join(this.#root, repository);
    const index = takeStamp(join(repositoryAround(cwd)?.gitDir ?? cwd, "index"));
    const wanted = folders.map((folder) => folder.slice(repository.length));
    const files = await gitRecords(cwd, [
      "ls-files",
      "-z",
      "--",
      ...(wanted.join().length > longestPathList ? [] : wanted),
    ]);
    const paths = new Set<string>();
    for (const file of files) {
      paths.add(repository + file);
      for (const slash of file.matchAll(/\//g)) paths.add(repository + file.slice(0, slash.index + 1));
    }
    this.#answers.set(repository, { folders: new Set(folders), index, paths });
    return paths;
  }
}
