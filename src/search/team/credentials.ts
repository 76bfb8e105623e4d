// One private file for each backend, so that a token never goes to an address other than the one that issued it.
import { writeFileSync } from "atomically";
import { createHash } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { UserError, causeOf } from "../../errors.ts";
import { isJsonObject, readJson } from "../../workspace/json.ts";
import type { Address } from "./address.ts";

export interface Credentials {
  token: string;
  refreshToken?: string;
  username?: string;
  /** As `Date.now()` counts. */
  expiresAt?: number;
}

function fileFor({ base }: Address): string {
  const name = createHash("sha256").update(base).digest("hex").slice(0, 16);
  return join(homedir(), ".config/pi/canopy-logins", `${name}.json`);
}

export function readCredentials(address: Address): Credentials | undefined {
  const saved = readJson(fileFor(address));
  const isUsable = isJsonObject(saved) && saved.base === address.base && typeof saved.token === "string";
  return isUsable ? (saved as unknown as Credentials) : undefined;
}

export function saveCredentials(address: Address, credentials: Credentials): void {
  const path = fileFor(address);
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, JSON.stringify({ ...credentials, base: address.base }), { mode: 0o600 });
  } catch (error) {
    throw new UserError(`Cannot save the login in ${path}: ${causeOf(error)}.`);
  }
}

export const deleteCredentials = (address: Address) => rmSync(fileFor(address), { force: true });
