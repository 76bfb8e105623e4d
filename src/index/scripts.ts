// Which of a workspace's files without an extension are scripts. One is read again only when its stamp changes.
import { join } from "node:path";
import type { Language } from "../languages/catalog.ts";
import { languageOfFile, mayBeScript } from "../languages/shebang.ts";
import { Stamps, UNTRUSTED, packPaths } from "./stamps.ts";

export class Scripts {
  readonly #root: string;
  #candidates: { path: string; fingerprint: number; language: Language | undefined }[] = [];

  constructor(root: string) {
    this.#root = root;
  }

  get languages(): Map<string, Language> {
    return new Map(this.#candidates.flatMap(({ path, language }) => (language ? [[path, language]] : [])));
  }

  watch(paths: readonly string[]): void {
    const known = new Map(this.#candidates.map((each) => [each.path, each]));
    this.#candidates = paths
      .filter(mayBeScript)
      .map((path) => known.get(path) ?? { path, fingerprint: UNTRUSTED, language: undefined });
  }

  /** Whether any file's language has changed. */
  refresh(): boolean {
    const candidates = this.#candidates;
    if (candidates.length === 0) return false;
    const stamps = new Stamps(this.#root, packPaths(candidates.map(({ path }) => path)), candidates.length);
    let hasChanged = false;
    candidates.forEach((candidate, index) => {
      if (candidate.fingerprint === stamps.fingerprint(index)) return;
      const language = languageOfFile(join(this.#root, candidate.path));
      hasChanged ||= language !== candidate.language;
      candidate.language = language;
      candidate.fingerprint = stamps.isSettled(index) ? stamps.fingerprint(index) : UNTRUSTED;
    });
    return hasChanged;
  }
}
