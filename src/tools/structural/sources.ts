// Which files a call is about, and parsing just those.
import { join } from "node:path";
import * as Type from "typebox";
import { refusalOf } from "../../analysis/coverage.ts";
import { UserError } from "../../errors.ts";
import { LANGUAGES, type Language, extensionOf, languageNamed, languageOfPath } from "../../languages/catalog.ts";
import type { Planner } from "../../languages/queries.ts";
import { languageOfFile } from "../../languages/shebang.ts";
import { extractFiles } from "../../native/extract.ts";
import type { Slab } from "../../native/slab.ts";
import { didYouMean, nearestNames } from "../../analysis/suggest.ts";
import type { Skipped } from "../../workspace/workspace.ts";
import type { Target, ToolContext } from "../framework/context.ts";
import { settingsParameters } from "../framework/parameters.ts";

export const sourceParameters = {
  language: Type.Optional(Type.String()),
  maxFiles: Type.Optional(Type.Integer({ minimum: 1 })),
  ...settingsParameters,
};
export type SourceArguments = Type.Static<Type.TObject<typeof sourceParameters>>;

export interface Source {
  /** Root-relative. */
  path: string;
  language: Language;
  /** The extension that picks its grammar. */
  dialect: string;
}

export interface Selection {
  target: Target;
  args: SourceArguments;
  /** The language that was asked for. */
  only: Language | undefined;
  sources: Source[];
  /** How many there were before `maxFiles`. */
  found: number;
  skipped: readonly Skipped[];
  notes: string[];
}

const languageNames = LANGUAGES.map(({ name }) => name);

export function requireLanguage(word: string): Language {
  const language = languageNamed(word.trim());
  if (language) return language;
  const suggestion = didYouMean(nearestNames(word, languageNames, 1));
  throw new UserError(`Unknown language "${word}".${suggestion} Known: ${languageNames.join(", ")}.`);
}

export function sourceAt(root: string, path: string): Source | undefined {
  const language = languageOfFile(join(root, path));
  return language && { path, language, dialect: extensionOf(path) };
}

const mayEmbed = (host: Language, guest: Language) => guest.extensions.some((each) => host.guests?.includes(each));

/** For one file, a language says how to read it, whatever its name. */
function singleSource({ workspace, scope: path, display }: Target, only: Language | undefined, word = ""): Source {
  const source = sourceAt(workspace.root, path);
  if (source && only && mayEmbed(source.language, only)) return source;
  if (only) {
    const agrees = source?.language === only && only.ambiguous?.extension !== source.dialect;
    return agrees ? source : { path, language: only, dialect: extensionOf(`.${word}`) };
  }
  if (source) return source;
  throw new UserError(
    `Cannot tell the language of ${display(path)} from its name. Give one of: ${languageNames.join(", ")}.`,
  );
}

const mayBeIn = ({ language, dialect }: Source, only: Language) =>
  language === only ||
  mayEmbed(language, only) ||
  (language.ambiguous?.extension === dialect && language.ambiguous.language === only.name);

export async function selectSources(context: ToolContext, path: string | undefined, args: SourceArguments) {
  const only = args.language ? requireLanguage(args.language) : undefined;
  const target = context.open(path);
  const selection: Selection = { target, args, only, sources: [], found: 1, skipped: [], notes: [] };
  if (target.isFile) return { ...selection, sources: [singleSource(target, only, args.language)] };

  const { excludeDirs, maxDepth, maxFiles = Infinity } = args;
  const { workspace, scope } = target;
  const { files, skipped } = await workspace.walk({ scope, excludeDirs, maxDepth, cancel: context.cancel });
  const fitting = files
    .flatMap((file) => sourceAt(workspace.root, file) ?? [])
    .filter((each) => !only || mayBeIn(each, only));
  // Data and prose count only where there is nothing else.
  const code = fitting.filter(({ language }) => language.family);
  const all = code.length > 0 ? code : fitting;
  if (all.length > maxFiles) selection.notes.push(`maxFiles: only the first ${maxFiles} of ${all.length} files count.`);
  // An ignored log or image would not have been read anyway.
  const missed = skipped.filter(
    ({ file, reason }) => reason !== "ignored by git" || file.endsWith("/") || languageOfPath(file)?.family,
  );
  return { ...selection, sources: all.slice(0, maxFiles), found: all.length, skipped: missed };
}

/** The selected paths, less the headers and components that proved to be in another language. */
export function pathsOf({ sources, only }: Selection, slabOf: (path: string) => Slab | undefined): string[] {
  const fits = (slab?: Slab) =>
    !only || !slab || [slab.language, slab.guest].includes(only.name) || !/^(parsed|badQuery)$/.test(slab.status);
  return sources.map(({ path }) => path).filter((path) => fits(slabOf(path)));
}

/** Parses each source once, and no other file. A single file that is refused is an error. */
export async function parseSources(context: ToolContext, { target, args, sources }: Selection, planner: Planner) {
  const { workspace, isFile, scope, display } = target;
  const slabs = new Map<string, Slab>();
  await extractFiles(
    sources.map(({ path, language, dialect }) => ({
      path: join(workspace.root, path),
      plan: planner.planFor(language, dialect),
    })),
    {
      maxFileSize: workspace.settings({ maxFileSize: args.maxFileSize }).maxFileSize,
      cancel: context.cancel,
      onSlab(index, slab) {
        slabs.set(sources[index]!.path, slab);
        context.progress(`Parsed ${slabs.size} of ${sources.length} files`);
      },
    },
  );
  const single = isFile ? slabs.get(scope) : undefined;
  const refusal = single && single.status !== "badQuery" && refusalOf(single);
  if (refusal) throw new UserError(`Skipped ${display(scope)}: ${refusal}.`);
  return slabs;
}
