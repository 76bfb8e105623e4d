// Works out a rename, and refuses one that is known to break the code. Nothing is written here.
import { posix } from "node:path";
import type { Codebase } from "../../analysis/codebase.ts";
import type { Deadline } from "../../analysis/deadline.ts";
import { declaringTypeOf } from "../../analysis/inheritance.ts";
import { MentionSearch } from "../../analysis/mentions.ts";
import { qualifiedName } from "../../analysis/naming.ts";
import { UserError } from "../../errors.ts";
import { familyOf, languageNamed } from "../../languages/catalog.ts";
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { foldCase } from "../../resolve/declarations.ts";
import { findConflict } from "./conflicts.ts";
import { contractOn, isOnlyDeclared } from "./contracts.ts";
import { type Doubt, leftAlone } from "./left-alone.ts";
import { textAround } from "./occurrences.ts";
import type { Reading } from "./readings.ts";
import { type RenamedFile, renamedFiles } from "./splices.ts";
import { type Survey, survey } from "./survey.ts";
import { Ties, mayBeKeyword } from "./ties.ts";
import { checkNewWord, isSpellable, wordOf } from "./words.ts";

export interface RenamePlan {
  files: RenamedFile[];
  /** All that take the new name, the one that was asked for first. */
  definitions: Definition[];
  doubts: Doubt[];
  inProse: number;
  /** Whether the name is written anywhere but where it is defined. */
  isUsed: boolean;
  unread: Survey["unread"];
}

export interface RenameOptions {
  deadline: Deadline;
  display: (path: string) => string;
  /** Hears what would be renamed before anything is refused, and may throw. */
  onGroup?: (group: ReadonlySet<Definition>) => void;
}

/** A public Java type must be in a file of its name. */
function newPathOf({ file, name, scope, hasMembers }: Definition, word: string): string | undefined {
  const isNamedAfter = hasMembers && scope.id === 0 && posix.basename(file.path) === `${name}.java`;
  return isNamedAfter ? posix.join(file.folder, `${word}.java`) : undefined;
}

/** A member of a JSDoc `@typedef` is defined by a word in its comment, of which the facts know nothing. */
function claimDocTag(member: Definition, readings: readonly Reading[]): void {
  for (const reading of readings) {
    const { occurrence } = reading;
    const { comment } = occurrence.within;
    const isInside =
      comment && occurrence.file === member.file && comment.start <= member.start && member.start < comment.end;
    if (!isInside || !/@(?:prop|property|typedef)\s+\{.*\}\s*\[?$/.test(textAround(occurrence, member.name)[0]))
      continue;
    occurrence.definitions.push(member);
    Object.assign(reading, { means: [member], isProse: false });
  }
}

/** A use that a search for the name does not find, such as one in another letter case. */
function otherSpellingOf(codebase: Codebase, definition: Definition, deadline: Deadline): Expression | undefined {
  const { rules } = codebase.resolverFor(definition.file)!;
  const spellings = rules.spellingsOf?.(definition) ?? [];
  if (!rules.ignoresCase && spellings.length === 0) return undefined;
  const isOther = ({ name }: Expression) =>
    name !== definition.name && (spellings.includes(name) || foldCase(name) === foldCase(definition.name));
  const mentions = [...new MentionSearch(codebase, definition, deadline, isOther).byFile.values()].flat();
  return mentions.find(({ meaning, expression }) => meaning === "named" && isOther(expression))?.expression;
}

export function planRename(
  codebase: Codebase,
  target: Definition,
  newName: string,
  options: RenameOptions,
): RenamePlan {
  const { deadline, display } = options;
  const { snapshot } = codebase;
  const family = familyOf(target.file.language)!;
  const old = wordOf(target.name);
  // `@a` may be renamed to `@b` or to `b`, but `a` not to `@b`.
  const word = newName === target.name.replace(old, () => wordOf(newName)) ? wordOf(newName) : newName;
  const refuse = (why: string): never => {
    throw new UserError(`Cannot rename ${qualifiedName(codebase, target)}: ${why}.`);
  };
  const checkTime = () =>
    deadline.isUp() && refuse("time ran out before every use was found. Ask again, or raise timeout");
  const spell = (each: Definition) => `${qualifiedName(codebase, each)} (${display(each.file.path)}:${each.line})`;
  if (languageNamed(target.file.language)!.depth) refuse(`only code is renamed, and this is ${target.file.language}`);
  if (!isSpellable(old, family) || (target.name === "default" && target.is(Flag.hidden)))
    refuse("it has no name of its own");
  if (snapshot.files.sources.some((path) => !snapshot.summary(path)))
    refuse("the index is not complete yet. Ask again");

  const isPrivateToFile =
    target.is(Flag.local) &&
    target.form !== "also" &&
    !mayBeKeyword(target) &&
    !declaringTypeOf(codebase, target) &&
    target.parent?.kind !== "constructor";
  const found = survey(codebase, {
    word: old,
    family,
    paths: isPrivateToFile ? [target.file.path] : snapshot.paths,
    deadline,
  });
  const ties = new Ties(codebase, found.readings, deadline);
  const group = ties.groupOf(target);
  checkTime();
  options.onGroup?.(group);
  for (const each of group) if (each.id === 0) claimDocTag(each, found.readings);
  const readings = found.readings.filter(({ means }) => means.some((each) => group.has(each)));
  const spelled = new Set(readings.flatMap(({ occurrence }) => occurrence.definitions));

  for (const each of group) {
    if (each.file.isOutside) refuse(`it stands in for the standard ${each.parent?.name ?? ""}.${each.name}`);
    const why = spelled.has(each)
      ? contractOn(codebase, each, found.readings)
      : "its name is not written where it is defined";
    if (why) refuse(each === target ? why : `${spell(each)} must keep the same name, and ${why}`);
    const other = otherSpellingOf(codebase, each, deadline);
    if (other)
      refuse(`at ${display(other.file.path)}:${other.line} it is spelled ${other.name}. Write ${old} there first`);
  }
  if (isOnlyDeclared(codebase, [...group], readings))
    refuse("it is only declared here, and something outside defines it");
  const shared = readings.find(({ outside }) => outside !== undefined);
  if (shared) {
    const { file, start } = shared.occurrence;
    refuse(
      `at ${display(file.path)}:${file.slab.lineAt(start)} the name also means ${shared.outside}, which is outside the project`,
    );
  }

  const definitions = [...group];
  checkNewWord(old, word, {
    family,
    languages: new Set(readings.map(({ occurrence }) => occurrence.file.language)),
    areAllMembers: definitions.every((each) => declaringTypeOf(codebase, each)),
    areAllMethods: definitions.every((each) => each.isCallable && !each.name.endsWith("=")),
    isType: target.hasMembers || target.kind === "type",
  });
  const folders = new Set(definitions.map(({ file }) => file.folder));
  if (family === "go" && folders.size > 1 && !/^\p{Lu}/u.test(word))
    refuse("several packages share it, so it must stay exported");
  const files = renamedFiles(readings, old, word);
  const conflict = findConflict(codebase, { files, group, word, family, deadline });
  checkTime();
  if (conflict) refuse(`${word} ${conflict.what} ${display(conflict.path)}:${conflict.line}`);

  for (const each of definitions) {
    const newPath = newPathOf(each, word);
    if (newPath && snapshot.has(newPath)) refuse(`its file would have to become ${display(newPath)}, which exists`);
    if (newPath) files.find(({ path }) => path === each.file.path)!.newPath = newPath;
  }
  const isUsed = readings.some(({ occurrence }) => occurrence.definitions.every((each) => each.isAlias));
  return { files, definitions, isUsed, unread: found.unread, ...leftAlone(codebase, found, group, ties.flows?.placed) };
}
