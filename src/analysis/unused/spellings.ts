// Uses that the facts cannot hold: a name in a string, macro, template or settings file, or one that code puts together.
import { join } from "node:path";
import { familyOf } from "../../languages/catalog.ts";
import { templateSpellingOf } from "../../languages/formats/components.ts";
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import { SourceText } from "../../workspace/source-text.ts";
import type { Codebase } from "../codebase.ts";
import type { Deadline } from "../deadline.ts";
import type { Candidate } from "./candidates.ts";

const MAX_FILE_BYTES = 16 << 20;
/** Prose and other output that name code without running it, and what is never text. */
const NEVER_RUN =
  /\.(?:md|markdown|rst|r?doc|adoc|txt|pot?|mo|map|lock|log|patch|diff|snap|pyc|class|jar|so|[oa]|png|jpe?g|gif|ico|svg|woff2?|ttf|pdf|zip|gz|mp[34]|mov)$|(?:^|\/)(?:CHANGES|CHANGELOG|NEWS|README|LICENSE|tags|package-lock\.json)$/i;

// Texts are read as Latin-1, so that an index in them is an offset in the facts.
const WORD = /[A-Za-z_\x80-\xff][\w\x80-\xff]*/g;
const wordOf = (name: string) => Buffer.from(name).toString("latin1").match(WORD)?.at(-1) ?? name;

/** `"visit_" + kind`, `f"on_{event}"`, `"_check_%s"`, `:"build_#{x}"`, `op_##name`, `do_$1`. */
const PREFIX =
  /["'`:]([A-Za-z_]\w{2,})(?:(?<=_)["'`]|["'`] ?\+|%[sd(]|[#$]?\{)|\b(\w{2,}) ?## ?\w|\b(\w{2,}_)"?\$[\w{]/g;
const SUFFIX = /(?:%s|\}|\+ ?["'`])(_\w{2,}|[A-Z]\w{2,})[?!=]?["'`]|\w ?## ?(\w{2,})/g;
/** A member of the class itself, by a name that only running it shows. */
const REFLECTS_ON_SELF = /\bgetattr\((?:self|cls), *[\w.]+(?:\(\))?[,)]|\bthis\[[\w.]+\]\(|\bdir\((?:self|cls)\)/;
const GENERATED = /@generated|DO NOT EDIT|[Aa]uto-?generated|[Gg]enerated by/;

const DECORATOR = /^\s*@\s*([\w.]+)|#\[\s*([\w:]+)/gm;
const INERT_DECORATOR =
  /^(?:(?:static|class)method|derive|inline|cold|cfg|doc|must_use|repr|non_exhaustive|track_caller|deprecated|serde|spec|dialyzer)$/;

/** Whether what is written around a definition gives it to a framework, or to the global scope. */
function isHandedOver(definition: Definition, text: string): boolean {
  const { kind, start, nameStart } = definition;
  if (kind === "interface" && text.lastIndexOf("declare global", start) >= 0) return true;
  if (!definition.is(Flag.decorated)) return false;
  const names = [...text.slice(start, nameStart).matchAll(DECORATOR)].map(([, python, rust]) => (python ?? rust)!);
  return names.length === 0 || !names.every((name) => INERT_DECORATOR.test(name));
}

const SLASH_COMMENT = /^\s*(?:\/\*|\*(?:\s|$))|^[^"'`]*\/\//;
const HASH_COMMENT = /^[^"'`]*#(?![{$@])/;
const COMMENTS: Record<string, RegExp> = {
  bash: /^\s*#/,
  elixir: HASH_COMMENT,
  lua: /^[^"'[]*--/,
  python: HASH_COMMENT,
  ruby: HASH_COMMENT,
};
/** Comments that compilers and type checkers read. */
const DIRECTIVE = /\/\/(?:go:|export )|@\w+ *\{[^}]*$|# *type:|\*\//;
const LONGEST_LINE = 400;

function isInComment(text: string, at: number, family: string): boolean {
  const nearby = text.slice(Math.max(0, at - LONGEST_LINE), at);
  const before = nearby.slice(nearby.lastIndexOf("\n") + 1);
  const comment = COMMENTS[family] ?? SLASH_COMMENT;
  return before.length < LONGEST_LINE && comment.test(before) && !DIRECTIVE.test(before);
}

/** The offsets of the words that the facts explain. `delegate :ring` and `door.size = 1` define a name and also use it. */
function explainedIn(file: SourceFile, text: string): Set<number> {
  const isC = familyOf(file.language) === "c";
  const defined = file.definitions.filter((each) => {
    const { name, nameStart, isVariable, hasOwner } = each;
    const isQuoted = /^[^:]:\w$|["'].?$|:$/.test(text.slice(Math.max(0, nameStart - 2), nameStart + 1));
    // What looks like a definition in C may be a macro's argument, as in `TEST(Suite, Name) {…}`.
    const isInMacro = isC && each.is(Flag.local | Flag.decorated);
    return name && !(isVariable && hasOwner) && !isQuoted && !isInMacro;
  });
  const starts = [
    ...defined.map(({ nameStart }) => nameStart),
    ...file.expressions(["name", "member"]).map(({ start }) => start),
  ];
  return new Set(starts.map((start) => start + Number(text[start] === "#" || text[start] === "$")));
}

function canReach({ definition, family, isFileLocal, isPublic }: Candidate, path: string, at: number): boolean {
  const { file, start, end } = definition;
  if (path === file.path) return at < start || at >= end;
  return (
    !isFileLocal && (family !== "go" || isPublic || path.slice(0, Math.max(0, path.lastIndexOf("/"))) === file.folder)
  );
}

function readAsLatin1(path: string): string | undefined {
  const text = SourceText.read(path, MAX_FILE_BYTES);
  return text.isBinary ? undefined : text.bytes.toString("latin1");
}

/** The candidates whose names are spelled nowhere else, and the source files that could not be searched. */
export function withoutSpelled({ snapshot }: Codebase, candidates: readonly Candidate[], deadline: Deadline) {
  const open = new Set(candidates);
  const byWord = new Map<string, Candidate[]>();
  const byPath = new Map<string, Candidate[]>();
  for (const each of candidates) {
    const [word, { path }] = [wordOf(each.definition.name), each.definition.file];
    if (!byWord.get(word)?.push(each)) byWord.set(word, [each]);
    if (!byPath.get(path)?.push(each)) byPath.set(path, [each]);
  }
  const affixes = new Set<string>();
  const reflecting = new Set<string>();
  const unread: string[] = [];

  for (const path of snapshot.paths) {
    if (open.size === 0 || deadline.isUp()) break;
    const family = snapshot.familyAt(path);
    let text: string | undefined;
    try {
      text = NEVER_RUN.test(path) ? undefined : readAsLatin1(join(snapshot.root, path));
    } catch {
      if (family) unread.push(path);
    }
    if (!text) continue;
    const file = family !== "styles" ? snapshot.source(path) : undefined;
    let explained: Set<number> | undefined;
    for (const { 0: word, index } of text.matchAll(WORD)) {
      const reached = byWord.get(word)?.filter((each) => open.has(each) && canReach(each, path, index));
      if (!reached?.length) continue;
      if (file && ((explained ??= explainedIn(file, text)).has(index) || isInComment(text, index, family!))) continue;
      for (const each of reached) open.delete(each);
    }
    for (const each of file?.host ? (byPath.get(path) ?? []) : []) {
      const spelling = templateSpellingOf(each.definition.name, file!.host);
      if (spelling && text.includes(spelling)) open.delete(each);
    }
    if (!family) continue;
    for (const [, ...groups] of text.matchAll(PREFIX)) affixes.add(`${family} ${groups.join("")}*`);
    for (const [, ...groups] of text.matchAll(SUFFIX)) affixes.add(`${family} *${groups.join("")}`);
    if (REFLECTS_ON_SELF.test(text)) reflecting.add(path);
    const isGenerated = GENERATED.test(text.slice(0, 1000));
    for (const each of byPath.get(path) ?? [])
      if (isGenerated || isHandedOver(each.definition, text)) open.delete(each);
  }

  const mayBeComposed = ({ definition, family, type }: Candidate) => {
    // Without reflection or token pasting, a string cannot come to mean a function.
    if (family === "rust" || ((family === "ecmascript" || family === "go") && !type)) return false;
    const word = wordOf(definition.name);
    for (let cut = 1; cut < word.length; cut++) {
      if (!/_|[a-z][A-Z\d]/.test(word.slice(cut - 1, cut + 1))) continue;
      if (affixes.has(`${family} ${word.slice(0, cut)}*`) || affixes.has(`${family} *${word.slice(cut)}`)) return true;
    }
    return false;
  };
  return { unspelled: [...open].filter((each) => !mayBeComposed(each)), reflecting, unread };
}
