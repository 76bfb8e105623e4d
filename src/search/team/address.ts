// Which backend the user chose. Only the environment can say: no file is read, and there is no default.
import { UserError } from "../../errors.ts";

export interface Address {
  /** Without a final slash. */
  base: string;
  provider: string;
  /** Stands in for a login, as in CI. */
  token?: string;
}

export const hasTeamBackend = (): boolean => Boolean(process.env.PI_CODEBASE_API_URL?.trim());

export function chosenAddress(): Address {
  const { PI_CODEBASE_API_URL: written = "", PI_CODEBASE_AUTH_PROVIDER, PI_CODEBASE_API_TOKEN } = process.env;
  if (!hasTeamBackend()) throw new UserError("Set PI_CODEBASE_API_URL to the address of your team's backend.");
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash)
    throw new UserError("PI_CODEBASE_API_URL must be like https://code.example.com, with no password or query.");
  return {
    base: (url.origin + url.pathname).replace(/\/+$/, ""),
    provider: encodeURIComponent(PI_CODEBASE_AUTH_PROVIDER?.trim().toLowerCase() || "github"),
    token: PI_CODEBASE_API_TOKEN?.trim() || undefined,
  };
}
