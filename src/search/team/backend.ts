// Requests to the backend: tokens, retries, and failures in words.
import ky, { HTTPError } from "ky";
import { UserError, causeOf } from "../../errors.ts";
import { isJsonObject } from "../../workspace/json.ts";
import type { Address } from "./address.ts";
import { type Credentials, readCredentials, saveCredentials } from "./credentials.ts";

export interface Patience {
  retries: number;
  firstPauseMs: number;
  /** A backend that asks for a longer pause is not tried again. */
  longestPauseMs: number;
  attemptMs: number;
}

export const IN_BACKGROUND: Patience = { retries: 3, firstPauseMs: 500, longestPauseMs: 120_000, attemptMs: 120_000 };
export const WHILE_USER_WAITS: Patience = { retries: 1, firstPauseMs: 50, longestPauseMs: 1000, attemptMs: 10_000 };

const RENEW_BEFORE_MS = 60_000;
const MESSAGE_LENGTH = 200;
const PASSING_FAILURES = [408, 429, 500, 502, 503, 504];

export class BackendError extends UserError {
  /** Absent if no answer came. */
  readonly status: number | undefined;
  /** How long the backend asked to be left alone. */
  readonly retryAfterMs: number;

  constructor(message: string, status?: number, retryAfterMs = 0) {
    super(message);
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

const mustLogIn = (why: string) => new BackendError(`${why} Run /codebase-login, or canopy team login.`, 401);

/** What a backend sends goes to a terminal and to a model. */
export const asOneLine = (text: string, length = MESSAGE_LENGTH) =>
  text
    .slice(0, length)
    .replace(/\p{Cc}+/gu, " ")
    .trim();

function retryAfterOf({ headers }: Response): number {
  const written = headers.get("retry-after") ?? "";
  return Number(written) * 1000 || Math.max(0, Date.parse(written) - Date.now()) || 0;
}

function objectIn(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

async function explain(error: unknown, { base }: Address): Promise<BackendError> {
  if (!(error instanceof HTTPError)) {
    const { name, cause = error } = error as Error;
    const reason = name === "TimeoutError" ? "no answer in time" : causeOf(cause) || (cause as { code?: string }).code;
    return new BackendError(`Cannot reach ${base}: ${reason}.`);
  }
  const { status } = error.response;
  const body = await error.response.text().catch(() => "");
  const message = objectIn(body)?.message ?? body;
  const said = status < 400 ? "a redirect, which is not followed" : typeof message === "string" && asOneLine(message);
  const pause = retryAfterOf(error.response);
  const advice = pause > 0 ? ` It asks for a pause of ${Math.ceil(pause / 1000)} s.` : "";
  return new BackendError(
    `${base} answered ${status}${said ? `: ${said.replace(/\.$/, "")}` : ""}.${advice}`,
    status,
    pause,
  );
}

export class Backend {
  readonly address: Address;
  readonly #patience: Patience;
  readonly #signal: AbortSignal | undefined;

  constructor(address: Address, patience: Patience, signal?: AbortSignal) {
    this.address = address;
    this.#patience = patience;
    this.#signal = signal;
  }

  /** Throws unless there is a token to try. */
  credentials(): Credentials {
    const { token, base } = this.address;
    const credentials = token ? { token } : readCredentials(this.address);
    if (!credentials) throw mustLogIn(`Not logged in to ${base}.`);
    return credentials;
  }

  /** The reply of a data route. A token that is about to expire, or is refused, is renewed once. */
  async ask(route: "sync" | "index" | "search", request: object): Promise<Record<string, unknown>> {
    const send = ({ token }: Credentials) => this.post(`codebase-index/${route}`, request, token);
    const isRefusal = (error: unknown) => error instanceof BackendError && error.status === 401;
    const stored = this.credentials();
    const isExpiring = Date.now() > (stored.expiresAt ?? Infinity) - RENEW_BEFORE_MS;
    const first = (isExpiring && (await this.#renew(stored))) || stored;
    try {
      return await send(first).catch(async (error) => {
        const renewed = isRefusal(error) && !isExpiring && (await this.#renew(first));
        if (!renewed) throw error;
        return send(renewed);
      });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const { base, token } = this.address;
      throw token ? new BackendError(`${base} refuses the token.`, 401) : mustLogIn(`The login to ${base} has ended.`);
    }
  }

  async post(route: string, json: object, token?: string): Promise<Record<string, unknown>> {
    const { retries, firstPauseMs, longestPauseMs, attemptMs } = this.#patience;
    // The error for a header that cannot be sent would quote it.
    if (token && /[^!-~]/.test(token)) throw new UserError("The token has characters that no token has.");
    const reply = await ky
      .post(`${this.address.base}/${route}`, {
        json,
        headers: { authorization: token && `Bearer ${token}` },
        // Following one would send source to an address that the user did not choose.
        redirect: "manual",
        signal: this.#signal,
        timeout: attemptMs,
        retry: {
          limit: retries,
          methods: ["post"],
          statusCodes: PASSING_FAILURES,
          afterStatusCodes: PASSING_FAILURES,
          maxRetryAfter: longestPauseMs,
          retryOnTimeout: true,
          delay: (attempt) => firstPauseMs * 2 ** (attempt - 1),
          jitter: (pause) => pause * (1 + Math.random() / 4),
          shouldRetry: ({ error }) =>
            error instanceof HTTPError && retryAfterOf(error.response) > longestPauseMs ? false : undefined,
        },
      })
      .text()
      .catch(async (error) => Promise.reject(await explain(error, this.address)));
    const value = objectIn(reply);
    if (!value) throw this.malformed();
    return value;
  }

  malformed(): BackendError {
    return new BackendError(`${this.address.base} does not answer as a codebase backend does.`, 200);
  }

  /** Undefined if only a new login can help. */
  async #renew(stale: Credentials): Promise<Credentials | undefined> {
    // Other threads and processes share the file, and a backend may accept a refresh token only once.
    const renewedElsewhere = () => (this.credentials().token === stale.token ? undefined : this.credentials());
    const { refreshToken } = stale;
    if (!refreshToken || renewedElsewhere()) return renewedElsewhere();
    const reply = await this.post(`auth/${this.address.provider}/refresh`, { refresh_token: refreshToken }).catch(
      (error: BackendError) =>
        error.status && !PASSING_FAILURES.includes(error.status) ? undefined : Promise.reject(error),
    );
    if (typeof reply?.access_token !== "string" || renewedElsewhere()) return renewedElsewhere();
    const renewed = {
      ...stale,
      token: reply.access_token,
      refreshToken: typeof reply.refresh_token === "string" ? reply.refresh_token : refreshToken,
      expiresAt: Date.now() + Number(reply.expires_in) * 1000 || undefined,
    };
    saveCredentials(this.address, renewed);
    return renewed;
  }
}
