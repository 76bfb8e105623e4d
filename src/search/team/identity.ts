// What a checkout is called on the backend. Its folder's name would not do: unrelated code can share it, and one
// repository's branches would overwrite each other.
import { createHash } from "node:crypto";
import { hostname } from "node:os";
import { basename } from "node:path";
import { repositoryAt, runGit } from "../../workspace/git.ts";

const MAX_NAME_LENGTH = 140;

/** Empty where git has no answer. */
const askGit = (root: string, ...args: string[]) =>
  runGit(root, args).then(
    (output) => output.toString().trim(),
    () => "",
  );

const shortHash = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 8);

const fitted = (name: string) =>
  name.length > MAX_NAME_LENGTH ? `${[...name].slice(0, MAX_NAME_LENGTH).join("")}-${shortHash(name)}` : name;

/** `host/owner/name` by whichever protocol, without the user, password or port. Nothing for a local path. */
export function nameOfRemote(remote: string): string | undefined {
  const url = remote.includes("://") ? remote : remote.replace(/^((?:[^/@]+@)?[^/:]{2,}):/, "ssh://$1/");
  if (!URL.canParse(url) || !new URL(url).hostname) return undefined;
  const { hostname, pathname } = new URL(url);
  const segments = pathname.split("/").filter(Boolean);
  return [hostname, ...segments]
    .join("/")
    .replace(/\.git$/, "")
    .toLowerCase();
}

async function mainRemote(root: string): Promise<string> {
  const remotes = (await askGit(root, "remote")).split("\n");
  return remotes.includes("origin") ? "origin" : remotes[0]!;
}

/** By its remote; without one, by its folder and its first commit. */
export async function repositoryName(root: string): Promise<string> {
  let name = nameOfRemote(await askGit(root, "config", "--get", `remote.${await mainRemote(root)}.url`));
  if (!name) {
    const first = await askGit(root, "rev-list", "--max-parents=0", "--first-parent", "HEAD", "--");
    const folder = basename(repositoryAt(root)?.commonDir.replace(/[\\/]\.git$/, "") ?? root);
    name = `${folder}-${first.slice(0, 8) || shortHash(hostname() + root)}`;
  }
  return fitted(name.replaceAll("@", "_"));
}

/** Empty on the default branch. */
async function branchOf(root: string): Promise<string> {
  const tracking = `refs/remotes/${await mainRemote(root)}/`;
  const current = (await askGit(root, "symbolic-ref", "--quiet", "HEAD")).replace("refs/heads/", "");
  const declared = (await askGit(root, "symbolic-ref", "--quiet", `${tracking}HEAD`)).replace(tracking, "");
  const commitOf = (ref: string) => askGit(root, "rev-parse", "--quiet", "--verify", ref);
  const head = await commitOf("HEAD");
  for (const usual of declared ? [declared] : ["main", "master"]) {
    const tip = (await commitOf(tracking + usual)) || (await commitOf(`refs/heads/${usual}`));
    if (current === usual) {
      // A checkout that is known to be behind must not turn the team's index back.
      const isBehind = tip && (await askGit(root, "rev-list", "--max-count=1", `HEAD..${tip}`, "--"));
      return isBehind ? head.slice(0, 8) : "";
    }
    // CI checks out the commit, not the branch.
    if (tip && !current && tip === head) return "";
    if (tip) break;
  }
  return current || head.slice(0, 8);
}

/** `repository`, or `repository@branch`. */
export async function checkoutName(root: string): Promise<string> {
  const isSparse = (await askGit(root, "config", "--type=bool", "core.sparseCheckout")) === "true";
  // Under the common name, a sparse checkout would make the backend drop the files that it lacks.
  const branch = (await branchOf(root)) + (isSparse ? `~sparse-${shortHash(hostname() + root)}` : "");
  return (await repositoryName(root)) + (branch && `@${fitted(branch)}`);
}
