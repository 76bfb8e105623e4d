import { decodeJwt } from "jose/jwt/decode";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type RequestListener, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { UserError } from "../../errors.ts";
import type { Address } from "./address.ts";
import { Backend, WHILE_USER_WAITS, asOneLine } from "./backend.ts";
import { type Credentials, deleteCredentials, readCredentials, saveCredentials } from "./credentials.ts";

const WAIT_MINUTES = 5;

/** The lifetime counts from now, so that a wrong clock does no harm. A token that is no JWT tells nothing. */
function credentialsOf(token: string, refreshToken?: string): Credentials {
  try {
    const { username, iat = NaN, exp = NaN } = decodeJwt(token);
    const name = typeof username === "string" ? asOneLine(username) : undefined;
    return { token, refreshToken, username: name, expiresAt: Date.now() + (exp - iat) * 1000 || undefined };
  } catch {
    return { token, refreshToken };
  }
}

/** Browsers take `localhost` for either loopback address, so no other program may have the port on either. */
async function listenOnLoopback(listener: RequestListener) {
  const [v4, v6] = [createServer(listener), createServer(listener)];
  const close = () => [v4, v6].forEach((server) => server.close().closeAllConnections());
  await once(v4.listen(0, "127.0.0.1"), "listening");
  const { port } = v4.address() as AddressInfo;
  const isTaken = await once(v6.listen(port, "::1"), "listening").then(
    () => false,
    ({ code }: NodeJS.ErrnoException) => code === "EADDRINUSE",
  );
  if (isTaken) close();
  return isTaken ? undefined : { port, close };
}

async function tokensFromBrowser({ base, provider }: Address, visit: (url: string) => unknown): Promise<Credentials> {
  // The state is the path, which survives a backend that appends "?token=" to the address.
  const state = `/${randomBytes(24).toString("base64url")}`;
  const outcome = new EventTarget();
  let credentials: Credentials | undefined;
  const listener: RequestListener = ({ url = "" }, response) => {
    const [path, query] = url.split(/\?(.*)/);
    const parameters = new URLSearchParams(query);
    const token = path?.replace(/\/$/, "") === state && parameters.get("token");
    response.writeHead(token ? 200 : 400, { "content-type": "text/plain", "cache-control": "no-store" });
    if (!token) return void response.end("This is not the answer to the login that Pi started, so it is ignored.");
    credentials ??= credentialsOf(token, parameters.get("refresh_token") ?? undefined);
    response.on("close", () => outcome.dispatchEvent(new Event("done"))).end("Logged in. You can close this page.");
  };
  let servers;
  while (!servers) servers = await listenOnLoopback(listener);
  try {
    const done = once(outcome, "done", { signal: AbortSignal.timeout(WAIT_MINUTES * 60_000) }).catch(() => {});
    visit(
      `${base}/auth/${provider}/start?redirect_url=${encodeURIComponent(`http://localhost:${servers.port}${state}`)}`,
    );
    await done;
  } finally {
    servers.close();
  }
  if (!credentials) throw new UserError(`No login came from the browser within ${WAIT_MINUTES} minutes.`);
  return credentials;
}

/** With a token that an admin issued, or else through the browser, which `visit` sends to an address. */
export async function logIn(address: Address, token: string | undefined, visit: (url: string) => unknown) {
  if (token) await new Backend({ ...address, token }, WHILE_USER_WAITS).ask("search", { query: "login", limit: 1 });
  const credentials = token ? credentialsOf(token) : await tokensFromBrowser(address, visit);
  saveCredentials(address, credentials);
  const overruled = address.token ? " While PI_CODEBASE_API_TOKEN is set, it is used instead." : "";
  return `Logged in to ${address.base}${credentials.username ? ` as ${credentials.username}` : ""}.${overruled}`;
}

export async function logOut(address: Address): Promise<string> {
  let refreshToken;
  try {
    refreshToken = readCredentials(address)?.refreshToken;
  } finally {
    deleteCredentials(address);
  }
  // This route is not in the contract, so other backends lack it.
  const backend = new Backend(address, WHILE_USER_WAITS);
  if (refreshToken)
    await backend.post(`auth/${address.provider}/logout`, { refresh_token: refreshToken }).catch(() => {});
  return `Logged out of ${address.base}.${address.token ? " PI_CODEBASE_API_TOKEN is still set, and still used." : ""}`;
}
