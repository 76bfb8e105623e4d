// Where a search looks: the workspace, the repositories directly below the working directory, and the filters.
import { basename, join } from "node:path";
import { UserError } from "../../errors.ts";
import { LANGUAGES, extensionOf, languageNamed, languageOfPath } from "../../languages/catalog.ts";
import { Collection, type Part } from "../../search/collection.ts";
import { repositoriesBelow } from "../../search/repositories.ts";
import { searchDataOf } from "../../search/store/search-index.ts";
import { hasTeamBackend } from "../../search/team/merge.ts";
import { relativePath } from "../../workspace/locate.ts";
import type { ToolContext } from "../framework/context.ts";
import { notesOnSkipped } from "../framework/list.ts";
import { DEFAULT_TIMEOUT_SECONDS, Inquiry, type InquiryArguments } from "../navigation/inquiry.ts";

export interface Filters extends InquiryArguments {
  repo?: string;
  lang?: string;
  path?: string;
}

export interface Region extends Part {
  readonly inquiry: Inquiry;
  display(path: string): string;
}

/** The names of languages that we do not parse, where they are not an extension themselves. */
const OTHER_LANGUAGES: Record<string, string[]> = { graphql: [".graphql", ".gql"], perl: [".pl", ".pm"] };

/** A path that exists stands for itself; anything else is a glob. */
async function pathFilter(inquiry: Inquiry, written: string, show: (path: string) => string) {
  const known = inquiry.pathOf(written);
  if (known !== undefined) return (path: string) => known === "" || `${path}/`.startsWith(`${known}/`);
  const { default: picomatch } = await import("picomatch");
  const glob = written.replaceAll("\\", "/").replace(/^\.\/|\/$/g, "");
  const matches = picomatch([`**/${glob}`, `**/${glob}/**`], { dot: true });
  return (path: string) => matches(path) || matches(show(path));
}

function languageFilter(lang: string, paths: readonly (readonly string[])[]) {
  const known = languageNamed(lang);
  // The language of a component's facts is that of its script.
  if (known?.guests) return (path: string) => languageOfPath(path) === known;
  if (known) return (path: string, language: string) => (language || languageOfPath(path)?.name) === known.name;
  const name = lang.toLowerCase().replace(/^\./, "");
  const extensions = Object.hasOwn(OTHER_LANGUAGES, name) ? OTHER_LANGUAGES[name]! : [`.${name}`];
  const matches = (path: string) => extensions.includes(extensionOf(path));
  if (hasTeamBackend() || paths.some((some) => some.some(matches))) return matches;
  const names = LANGUAGES.map((each) => each.name).join(", ");
  throw new UserError(`No file is in the language "${lang}". Give an extension, or one of ${names}.`);
}

/** `folders` are root-relative, and end in a slash. */
function repositoryFilter(repo: string, root: string, folders: readonly string[]) {
  const names = [...folders, root].map((each) => basename(each));
  const exact = names.indexOf(repo.replace(/\/$/, ""));
  const place = exact >= 0 ? exact : names.findIndex((name) => name.toLowerCase() === repo.toLowerCase());
  if (place === folders.length) return (path: string) => !folders.some((folder) => path.startsWith(folder));
  if (place >= 0) return (path: string) => path.startsWith(folders[place]!);
  if (hasTeamBackend()) return () => false;
  throw new UserError(`There is no repository "${repo}" here, only ${names.join(", ")}.`);
}

export async function openTerritory(context: ToolContext, filters: Filters) {
  const { repo, lang, path: written, timeout = DEFAULT_TIMEOUT_SECONDS } = filters;
  const started = Date.now();
  const main = await Inquiry.open(context, filters);
  const { root } = main.target.workspace;
  const display = (path: string) => main.display(path);
  const below = repositoriesBelow(filters.directory === undefined ? context.cwd : root);
  const folders = below.map((each) => `${relativePath(root, each.root)}/`);
  const notes: string[] = [];

  // The walk takes in the repositories below, except those that the one around them ignores.
  const inquiries = new Map([["", main]]);
  for (const { file, reason } of main.skipped) {
    if (reason !== "ignored by git" || !folders.includes(file)) continue;
    const directory = join(root, file);
    if (context.open(directory).workspace === main.target.workspace) {
      notes.push(...notesOnSkipped([{ file, reason }], display));
      continue;
    }
    const timeLeft = Math.max(0, timeout - (Date.now() - started) / 1000);
    inquiries.set(file, await Inquiry.open(context, { ...filters, directory, timeout: timeLeft }));
  }

  const allPaths = [...inquiries.values()].map(({ files }) => files);
  const tests = [
    (path: string) => main.isInScope(path),
    ...(repo ? [repositoryFilter(repo, root, folders)] : []),
    ...(lang ? [languageFilter(lang, allPaths)] : []),
    ...(written ? [await pathFilter(main, written, display)] : []),
  ];
  const regions = [...inquiries].map(([prefix, inquiry]): Region => {
    const { workspace } = inquiry.target;
    const { maxFileSize } = workspace.settings({ maxFileSize: filters.maxFileSize });
    const options = { maxFileSize, deadline: inquiry.deadline, onProgress: context.progress };
    return {
      inquiry,
      prefix,
      shards: searchDataOf(workspace, inquiry.codebase.snapshot, options),
      isTest: inquiry.isTest,
      admits: (path, language) => tests.every((test) => test(prefix + path, language)),
      display: (path) => display(prefix + path),
    };
  });
  return { main, regions, collection: new Collection(regions), notes };
}

export type Territory = Awaited<ReturnType<typeof openTerritory>>;

/** The files that the filters admit but that were not read. */
export function notesOnRefused({ collection, main }: Territory): string[] {
  const refused = collection.shelves.flatMap(({ columns: { refusals, paths }, isLive, part }) =>
    refusals.flatMap((reason, file) =>
      reason && isLive[file] && part.admits(paths[file]!, "") ? { file: part.prefix + paths[file]!, reason } : [],
    ),
  );
  refused.sort((a, b) => (a.file < b.file ? -1 : 1));
  return notesOnSkipped(refused, (path) => main.display(path));
}
