// From the address in a script tag, link tag or style sheet to a file.
import { posix } from "node:path";
import type { Project } from "../../index/project.ts";
import type { Expression } from "../../native/facts/index.ts";
import { Manifests, type Package, objectIn } from "../ecmascript/manifests.ts";
import { type Found, createFileFinder } from "../ecmascript/specifiers.ts";

/** The forms that queries give to such imports. */
export const isLink = ({ detail }: Expression) => ["script", "url", "css", "sass", "less"].includes(detail);

const REMOTE = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;
/** Django's `{% static "a.js" %}` and Flask's `{{ url_for("static", filename="a.js") }}`. */
const STATIC_TAG = /^\{%\s*static\s+["']([^"']+)["']\s*%\}|^\{\{\s*url_for\(["']static["'],\s*filename=["']([^"']+)/;
/** What bundlers replace with the site's root. */
const ROOT_PLACEHOLDER = /^(?:%[\w.]+%|<%=\s*BASE_URL\s*%>)\/?/;
const DEPENDENCY_LISTS = ["dependencies", "devDependencies", "peerDependencies"];
const SERVED_FOLDERS = ["", "public", "static"];

/** The folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const steps = folder ? folder.split("/") : [];
  return [...steps.map((_, count) => steps.slice(0, steps.length - count).join("/")), ""];
}

export const filesEndingIn = (project: Project, path: string) =>
  project.filesNamed(posix.basename(path)).filter((each) => `/${each}`.endsWith(`/${path}`));

/** The files that a style sheet's import may mean, in the order in which its compiler tries them. */
function spellingsOf(path: string, form: string): string[] {
  if (form === "less") return [`${path}.less`, path];
  if (form !== "sass") return [path, `${path}.css`];
  const partial = path.replace(/[^/]*$/, "_$&");
  const stems = [path, partial, `${path}/_index`, `${path}/index`];
  return [...stems.flatMap((stem) => [`${stem}.scss`, `${stem}.sass`, `${stem}.css`]), path, partial];
}

export class Links {
  readonly #project: Project;
  readonly #manifests: Manifests;
  #findModule: ReturnType<typeof createFileFinder> | undefined;

  constructor(project: Project) {
    this.#project = project;
    this.#manifests = new Manifests(project);
  }

  filesOf(link: Expression): readonly string[] {
    const found = this.find(link);
    return typeof found === "object" ? [found.path] : [];
  }

  find(link: Expression): Found {
    const { name, detail: form, file } = link;
    if (REMOTE.test(name)) return "outside";
    const [, django, flask] = STATIC_TAG.exec(name) ?? [];
    if (django ?? flask) return this.#only(filesEndingIn(this.#project, `static/${django ?? flask}`));
    const address = name.replace(ROOT_PLACEHOLDER, "/");
    if (/[{}]|<[%?]/.test(address)) return "missing";
    const path = unescaped(address.replace(/[?#].*/, ""));
    const isUrl = form === "script" || form === "url";
    const spellings = isUrl ? [path] : spellingsOf(path.replace(/^~(?!\/)/, ""), form);
    const found = path.startsWith("/")
      ? this.#under(
          foldersUpFrom(file.folder).flatMap((root) => SERVED_FOLDERS.map((each) => posix.join(root, each))),
          spellings,
        )
      : this.#under([file.folder], spellings);
    if (found) return found;
    if (path.includes("node_modules/")) return "outside";
    return isUrl || /^\.{0,2}\//.test(path) ? "missing" : this.#onLoadPath(link, spellings);
  }

  #only([path, ...others]: readonly string[]): Found {
    return path !== undefined && others.length === 0 ? { path } : "missing";
  }

  #under(folders: readonly string[], spellings: readonly string[]): Found | undefined {
    const places = folders.flatMap((folder) => spellings.map((each) => posix.join(folder || ".", each)));
    const path = places.find((each) => this.#project.has(each));
    return path === undefined ? undefined : { path };
  }

  /** A build sets the load paths, so this tries aliases and workspace packages, then the folders above the importer. */
  #onLoadPath({ name, file }: Expression, spellings: readonly string[]): Found {
    const findModule = (this.#findModule ??= createFileFinder(this.#project));
    const modules = spellings.map((each) => findModule(each, file, false));
    const found =
      modules.find((each) => typeof each === "object" && /\.(?:s?css|sass|less)$/.test(each.path)) ??
      this.#under(foldersUpFrom(file.folder), spellings);
    return found ?? (this.#isInPackage(name, file.folder) ? "outside" : "missing");
  }

  /** Any other bare path may lie on a load path, or in a folder that the walk leaves out. */
  #isInPackage(address: string, folder: string): boolean {
    const name = /^(?:@[^/]+\/)?[^/]*/.exec(address)![0];
    const isNeeded = ({ content }: Package) =>
      DEPENDENCY_LISTS.some((list) => Object.hasOwn(objectIn(content[list]), name));
    return /^~(?!\/)/.test(address) || this.#manifests.packagesAround(folder).some(isNeeded);
  }
}

function unescaped(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}
