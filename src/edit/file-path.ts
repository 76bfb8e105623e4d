// From the path that a model writes to a file. Pi's thread uses it too, so it imports little.
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** As Pi's own tools place it: `~` is the home folder, and a `file://` URL is its path. */
export function placeOf(written: string, cwd: string): string {
  if (written.startsWith("file://") && URL.canParse(written) && !new URL(written).host) return fileURLToPath(written);
  return resolve(
    cwd,
    written.replace(/^~(?=$|[\\/])/, () => homedir()),
  );
}

function entryAt(path: string) {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The same for a file that must exist, trying also what macOS makes of a name and the `@` of a file mention. */
export function existingPlaceOf(written: string, cwd: string): string {
  const spellings = [written, written.replace(/\p{Zs}/gu, " "), written.replace(/^@/, "")].flatMap((each) => [
    each,
    each.replace(/ (?=[AP]M\.)/gi, "\u202f"),
    each.normalize("NFD"),
    each.replaceAll("'", "’"),
    each.normalize("NFD").replaceAll("'", "’"),
  ]);
  return [...new Set(spellings)].map((each) => placeOf(each, cwd)).find(entryAt) ?? placeOf(written, cwd);
}

/** Where a write to `path` ends up, whether or not the file, its folders or a link's target exist yet. */
export function destinationOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || dirname(path) === path) throw error;
  }
  const folder = destinationOf(dirname(path));
  if (!entryAt(path)?.isSymbolicLink()) return join(folder, basename(path));
  // Not `join`, which would drop a `..` that follows another link.
  const target = readlinkSync(path);
  return destinationOf(isAbsolute(target) ? target : folder + sep + target);
}
