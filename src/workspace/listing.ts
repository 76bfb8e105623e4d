import { type Dirent, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { causeOf, isMissing } from "../errors.ts";
import { isBuildFolder, versionControlNames } from "./exclusions.ts";
import { repositoryAt } from "./git.ts";
import { type IgnoreRules, isIgnored } from "./ignore-rules.ts";
import { type Stamp, noStamp, takeStamp } from "./stamp.ts";
import { readText } from "./text.ts";

export interface Skipped {
  /** Root-relative; a folder ends in `/`. */
  file: string;
  reason: string;
}

/** One folder, with the ignore rules applied. It holds for as long as its stamps and inherited rules do. */
export interface Listing {
  folder: string;
  inherited: IgnoreRules;
  /** With this folder's own ignore files added. */
  rules: IgnoreRules;
  /** Root-relative files and folders, sorted. As folders end in `/`, a depth-first pass gives sorted paths. */
  entries: string[];
  folders: string[];
  skipped: Skipped[];
  stamps: Stamp[];
}

/** In a source package these lines serve a repository that it no longer has, and would hide the whole tree. */
const CATCH_ALL = /^\/?\*{1,2}\s*$/gm;

function addIgnoreFile(listing: Listing, path: string, shownAs: string): void {
  const { folder, rules } = listing;
  listing.stamps.push(takeStamp(path));
  try {
    const isLeftover = folder === "" && rules.repository === undefined;
    const patterns = isLeftover ? readText(path)?.replace(CATCH_ALL, "") : readText(path);
    if (patterns && /^[^#\s]/m.test(patterns))
      listing.rules = { ...rules, files: [{ folder, patterns }, ...rules.files] };
  } catch {
    listing.skipped.push({ file: folder + shownAs, reason: "unreadable, so its rules do not apply" });
  }
}

function addEntry(listing: Listing, entry: Dirent): void {
  const isFolder = entry.isDirectory();
  const file = listing.folder + entry.name + (isFolder ? "/" : "");
  // Git decides about a build folder, since it tracks files whatever the ignore rules say.
  if (!(isFolder && isBuildFolder(file)) && isIgnored(listing.rules.files, file)) {
    listing.skipped.push({ file, reason: "ignored by git" });
  } else if (isFolder || entry.isFile()) {
    listing.entries.push(file);
    if (isFolder) listing.folders.push(file);
  } else {
    listing.skipped.push({ file, reason: entry.isSymbolicLink() ? "symbolic link" : "not a regular file" });
  }
}

/** Reads one folder. Symbolic links are never followed, which keeps the walk finite, inside the root and free of twins. */
export function listFolder(root: string, folder: string, inherited: IgnoreRules, isForOneUse = false): Listing {
  // `join` would normalise what is normal already, which for thousands of folders takes milliseconds.
  const path = sep === "/" ? `${root}/${folder}` : join(root, folder);
  const stamps = [isForOneUse ? noStamp(path) : takeStamp(path)];
  const listing: Listing = { folder, inherited, rules: inherited, entries: [], folders: [], skipped: [], stamps };
  let entries: Dirent[];
  try {
    entries = readdirSync(path, { withFileTypes: true });
  } catch (error) {
    // The cause may pass, as a shortage of descriptors does, with no change to the folder.
    stamps[0]!.settled = false;
    if (!isMissing(error)) listing.skipped.push({ file: folder || "./", reason: `unreadable: ${causeOf(error)}` });
    return listing;
  }

  const repository = entries.some(({ name }) => name === ".git") && repositoryAt(path);
  if (repository) {
    if (folder && inherited.repository !== undefined && repository.commonDir !== repository.gitDir) {
      listing.skipped.push({ file: folder, reason: "another git work tree" });
      return listing;
    }
    listing.rules = { repository: folder, files: [] };
    addIgnoreFile(listing, join(repository.commonDir, "info/exclude"), ".git/info/exclude");
  }
  if (!listing.rules.suspended && entries.some((entry) => entry.name === ".gitignore" && entry.isFile())) {
    addIgnoreFile(listing, join(path, ".gitignore"), ".gitignore");
  }
  for (const entry of entries) if (!versionControlNames.has(entry.name)) addEntry(listing, entry);
  listing.entries.sort();
  return listing;
}
