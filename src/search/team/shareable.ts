// Which files may leave the machine. Whatever is sent, even only by name, has passed through here.
import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { causeOf } from "../../errors.ts";
import { gitRecords } from "../../workspace/git.ts";
import { isIgnored } from "../../workspace/ignore-rules.ts";
import { SourceText } from "../../workspace/source-text.ts";
import { type Skipped, Workspace } from "../../workspace/workspace.ts";

export interface SharedFile {
  path: string;
  /** SHA-256 of the bytes as they are saved. */
  hash: string;
  text: SourceText;
}

const MAX_BYTES = 1024 * 1024;
const MAX_PATH_BYTES = 1000;
const MAX_AVERAGE_LINE_BYTES = 400;
const SHORT_FILE_BYTES = 5000;
const SECRET = "may hold a secret";

/** As in .gitignore, against the path in lower case. */
const SECRET_NAMES = `
  .env .env.* .env-* .env_* *.env *.env.local .envrc .flaskenv .dev.vars* *.tfvars *.tfvars.json *.tfstate *.tfstate.*
  *.pem *.key *.p8 *.p12 *.pfx *.pkcs12 *.jks *.keystore *.ppk *.gpg *.pgp *.asc *.kdbx *.keytab *.ovpn *.secret
  id_rsa* id_dsa* id_ecdsa* id_ed25519* .ssh .aws .gnupg .kube kubeconfig *.kubeconfig .dockercfg **/.docker/config.json
  .npmrc .yarnrc.yml .pypirc .netrc _netrc .pgpass .my.cnf .s3cfg .htpasswd .git-credentials .secret .secrets
  credentials !credentials/ *credentials.json credentials.toml credentials.y*ml credentials.ini credentials.xml
  secret.y*ml *secrets.y*ml *secrets.json secrets.toml secrets.ini secrets.properties client_secret*.json`;
const secretNames = [{ folder: "", patterns: SECRET_NAMES.trim().replace(/\s+/g, "\n") }];
const PRIVATE_KEY = /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY|PuTTY-User-Key-File-\d|AGE-SECRET-KEY-1[A-Z\d]{20}/;

export const hasSecretName = (path: string) => isIgnored(secretNames, path.toLowerCase());

const foldersOf = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));

export class ShareableFiles {
  /** Tracked files that are not sent. */
  readonly skipped: Skipped[] = [];
  readonly #workspace: Workspace;
  readonly #maxBytes: number;

  constructor(root: string) {
    this.#workspace = new Workspace(root);
    this.#maxBytes = Math.min(MAX_BYTES, this.#workspace.settings().maxFileSize);
  }

  /** What git tracks and no rule ignores or excludes. The walk follows no link, so all of it is inside the root. */
  async paths(): Promise<string[]> {
    const list = async (...flags: string[]) =>
      new Set(await gitRecords(this.#workspace.root, ["ls-files", "-z", ...flags]));
    const [tracked, ignored] = await Promise.all([list(), list("--cached", "--ignored", "--exclude-standard")]);
    const { files, skipped } = await this.#workspace.walk();
    const trackedFolders = new Set([...tracked].flatMap(foldersOf));
    for (const skip of skipped) if (tracked.has(skip.file) || trackedFolders.has(skip.file)) this.skipped.push(skip);
    for (const file of files) if (ignored.has(file)) this.skipped.push({ file, reason: "ignored by git" });
    return files.filter((path) => tracked.has(path) && !ignored.has(path));
  }

  /** One of `paths` as it is now, if it may be sent and has text to search. */
  read(path: string): SharedFile | undefined {
    const skip = (reason: string) => void this.skipped.push({ file: path, reason });
    if (hasSecretName(path)) return skip(SECRET);
    if (Buffer.byteLength(path) > MAX_PATH_BYTES) return skip("path too long");
    let bytes;
    try {
      const absolute = join(this.#workspace.root, path);
      const stats = lstatSync(absolute);
      if (!stats.isFile()) return skip("not a regular file");
      if (stats.size > this.#maxBytes) return skip(`over ${this.#maxBytes} bytes`);
      bytes = readFileSync(absolute);
    } catch (error) {
      return skip(`unreadable: ${causeOf(error)}`);
    }
    const text = new SourceText(bytes);
    const content = text.isBinary ? "" : text.bytes.toString();
    if (!/[\p{L}\p{N}]/u.test(content)) return undefined;
    if (PRIVATE_KEY.test(content)) return skip(SECRET);
    if (content.length > Math.max(SHORT_FILE_BYTES, MAX_AVERAGE_LINE_BYTES * text.lineCount)) return skip("minified");
    return { path, hash: createHash("sha256").update(bytes).digest("hex"), text };
  }
}
