// Whole answers that were too long to show, in a private temporary folder that the host removes when it shuts down.
// Through node:fs, the promise functions load only when first used.
import { promises as fs } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const prefix = "canopy-answers-";
const abandonedAfterMs = 24 * 60 * 60 * 1000;

const randomName = () => Math.random().toString(36).slice(2, 10);

/** Only a name: the folder is made with its first file. */
export const newAnswerFolder = () => join(tmpdir(), prefix + randomName());

export const newAnswerFile = (folder: string, extension: string) => join(folder, `${randomName()}.${extension}`);

export const removeAnswerFolder = (folder: string) => fs.rm(folder, { recursive: true, force: true }).catch(() => {});

/** A host that is killed cannot tidy up, and `canopy call` exits before anyone has read its file. */
async function removeAbandonedFolders(parent: string): Promise<void> {
  for (const name of await fs.readdir(parent)) {
    const stats = name.startsWith(prefix) && (await fs.stat(join(parent, name)).catch(() => undefined));
    if (stats && Date.now() - stats.mtimeMs > abandonedAfterMs) await removeAnswerFolder(join(parent, name));
  }
}

export async function saveAnswerFile(path: string, text: string): Promise<void> {
  const isNewFolder = await fs.mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await fs.writeFile(path, text, { flag: "wx", mode: 0o600 });
  if (isNewFolder) await removeAbandonedFolders(dirname(dirname(path))).catch(() => {});
}
