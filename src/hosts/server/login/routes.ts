// Browser login. What must last between its two requests is in a cookie, so different servers may answer them.
import cookies from "@fastify/cookie";
import type { FastifyInstance } from "fastify";
import * as oauth from "openid-client";
import * as Type from "typebox";
import { causeOf } from "../../../errors.ts";
import { RefreshReply, RefreshRequest } from "../../../search/team/contract.ts";
import { isLoopback } from "../../../search/team/conventions.ts";
import { Refusal, refusals } from "../refusal.ts";
import type { Sessions } from "../store/sessions.ts";
import type { Provider } from "./providers.ts";

export interface LoginOptions {
  sessions: Sessions;
  providers: Map<string, Provider>;
  /** Where browsers reach the server, without a final slash. By default, where it listens. */
  publicUrl?: string;
  loginDays: number;
}

const ATTEMPT_SECONDS = 600;
const SMALL_BODY = 8192;

const params = Type.Object({ provider: Type.String({ description: "`github` or `oidc`" }) });
const StartQuery = Type.Object({
  redirect_url: Type.String({ maxLength: 500, description: "The client's listener: http://localhost:<port>" }),
  org: Type.Optional(Type.String({ maxLength: 100, description: "For a user in several organisations" })),
});
type Params = Type.Static<typeof params>;
type Refresh = { Body: Type.Static<typeof RefreshRequest> };

/** Tokens go only to the machine that the browser runs on. */
function clientAddress(written: string): URL {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (url?.protocol === "http:" && isLoopback(url.hostname)) return url;
  throw new Refusal(400, "redirect_url must be an http:// address on localhost.");
}

/** Names of organisations hold no markup, and the query is percent-encoded. */
function choicePage(organisations: string[], redirectUrl: string): string {
  const links = organisations.map(
    (org) => `<li><a href="start?${new URLSearchParams({ redirect_url: redirectUrl, org }).toString()}">${org}</a>`,
  );
  return `<!doctype html><title>canopy</title><p>Which organisation is to see the code that you upload?<ul>${links.join("")}</ul>`;
}

export async function loginRoutes(app: FastifyInstance, { sessions, providers, publicUrl, loginDays }: LoginOptions) {
  const secure = publicUrl?.startsWith("https:") ?? false;
  const cookieName = `${secure ? "__Host-" : ""}canopy-login`;
  const cookieOptions = { path: "/", httpOnly: true, sameSite: "lax", secure } as const;
  const routeOf = (provider: string, route: string) => `${publicUrl ?? app.listeningOrigin}/auth/${provider}/${route}`;
  const providerNamed = (name: string) => {
    const provider = providers.get(name);
    if (provider) return provider;
    const offer = providers.size > 0 && `Set PI_CODEBASE_AUTH_PROVIDER to ${[...providers.keys()].join(" or ")}.`;
    throw new Refusal(404, `This server has no such login. ${offer || "Ask its admin for a token."}`);
  };
  const providerFailed = (error: unknown): never => {
    const code = (error as { error?: string }).error;
    throw new Refusal(code ? 403 : 502, `Login with the identity provider failed: ${code ?? causeOf(error)}.`);
  };

  await app.register(cookies);
  app.addHook("onRequest", async (_request, reply) => void reply.header("cache-control", "no-store"));

  const redirect = { 302: { type: "null", description: "Where the browser goes next" } };
  app.get<{ Params: Params; Querystring: Type.Static<typeof StartQuery> }>(
    "/auth/:provider/start",
    {
      schema: {
        summary: "Start a login in the browser",
        params,
        querystring: StartQuery,
        response: { ...redirect, ...refusals },
      },
    },
    async ({ params: { provider: name }, query }, reply) => {
      const provider = providerNamed(name);
      const client = clientAddress(query.redirect_url).href;
      const [state, nonce, verifier] = [oauth.randomState(), oauth.randomNonce(), oauth.randomPKCECodeVerifier()];
      const target = oauth.buildAuthorizationUrl(await provider.configuration().catch(providerFailed), {
        redirect_uri: routeOf(name, "callback"),
        scope: provider.scope,
        state,
        ...(provider.hasIdTokens && { nonce }),
        code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
        code_challenge_method: "S256",
      });
      const attempt = new URLSearchParams({ name, state, nonce, verifier, client, org: query.org ?? "" }).toString();
      return reply.setCookie(cookieName, attempt, { ...cookieOptions, maxAge: ATTEMPT_SECONDS }).redirect(target.href);
    },
  );

  const summary = "The provider's return; redirects to the client with `token` and `refresh_token`";
  app.get<{ Params: Params }>(
    "/auth/:provider/callback",
    { schema: { summary, params, response: { ...redirect, ...refusals } } },
    async (request, reply) => {
      const name = request.params.provider;
      const provider = providerNamed(name);
      const attempt = Object.fromEntries(new URLSearchParams(request.cookies[cookieName]));
      const { searchParams: answer } = new URL(request.url, "http://localhost");
      if (attempt.name !== name || !attempt.state || attempt.state !== answer.get("state"))
        throw new Refusal(400, "This login was not started in this browser at this address, or took too long.");
      const client = clientAddress(attempt.client ?? "");
      reply.clearCookie(cookieName, cookieOptions);

      const identify = async () => {
        const current = new URL(`${routeOf(name, "callback")}?${answer.toString()}`);
        const tokens = await oauth.authorizationCodeGrant(await provider.configuration(), current, {
          expectedState: attempt.state,
          pkceCodeVerifier: attempt.verifier,
          ...(provider.hasIdTokens && { expectedNonce: attempt.nonce, idTokenExpected: true }),
        });
        return provider.identify(tokens);
      };
      const { username, organisations } = await identify().catch(providerFailed);
      const eligible = [...new Set(organisations)].filter((each) => !attempt.org || each === attempt.org);
      const [organisation] = eligible;
      if (!organisation) throw new Refusal(403, `${username} is in no organisation that this server admits.`);
      // A guess could put one organisation's code into another's index.
      if (eligible.length > 1) return reply.type("text/html; charset=utf-8").send(choicePage(eligible, client.href));

      const tokens = await sessions.logIn({ organisation, username, days: loginDays }, name);
      client.searchParams.set("token", tokens.access_token);
      client.searchParams.set("refresh_token", tokens.refresh_token);
      return reply.redirect(client.href);
    },
  );

  const withRefreshToken = (summary: string, reply: object) => ({
    bodyLimit: SMALL_BODY,
    schema: { summary, params, body: RefreshRequest, response: { 200: reply, ...refusals } },
  });
  app.post<Refresh>("/auth/:provider/refresh", withRefreshToken("Renew a token", RefreshReply), async ({ body }) => {
    const tokens = await sessions.refresh(body.refresh_token);
    if (!tokens) throw new Refusal(401, "The login has ended. Log in again.");
    return tokens;
  });
  app.post<Refresh>("/auth/:provider/logout", withRefreshToken("End a login", Type.Object({})), async ({ body }) => {
    await sessions.logOut(body.refresh_token);
    return {};
  });
}
