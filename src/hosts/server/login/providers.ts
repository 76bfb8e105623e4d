// The identity providers that the environment sets up. Each vouches for a user's name and organisations.
import * as oauth from "openid-client";
import { UserError } from "../../../errors.ts";
import { isLoopback } from "../../../search/team/conventions.ts";
import { organisationName } from "../store/organisations.ts";

type Tokens = Awaited<ReturnType<typeof oauth.authorizationCodeGrant>>;

export interface Provider {
  scope: string;
  /** Whether it speaks OpenID Connect, and not only OAuth. */
  hasIdTokens: boolean;
  configuration(): Promise<oauth.Configuration>;
  /** Of the organisations that the server admits, those that the user belongs to. */
  identify(tokens: Tokens): Promise<{ username: string; organisations: string[] }>;
}

export type Environment = Record<string, string | undefined>;

function required(environment: Environment, name: string): string {
  const value = environment[name]?.trim();
  if (!value) throw new UserError(`Login is only partly set up: ${name} is missing.`);
  return value;
}

/** Secrets travel to and from these addresses. */
export function secureUrl(name: string, written: string): URL {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url.hostname))) return url;
  throw new UserError(`${name} must be an https:// address, or http:// on this machine, but is ${written}.`);
}

/** `eng=acme, globex` admits the provider's `eng` as the organisation acme, and its `globex` as globex. */
function admitted(environment: Environment, name: string) {
  const entries = required(environment, name).split(",");
  return entries.map((entry) => {
    const split = entry.lastIndexOf("=");
    const value = (split < 0 ? entry : entry.slice(0, split)).trim();
    return { value, organisation: organisationName(entry.slice(split + 1)) };
  });
}

function oidc(environment: Environment): Provider {
  const issuer = secureUrl("CANOPY_OIDC_ISSUER", required(environment, "CANOPY_OIDC_ISSUER"));
  const id = required(environment, "CANOPY_OIDC_CLIENT_ID");
  const secret = required(environment, "CANOPY_OIDC_CLIENT_SECRET");
  const organisations = admitted(environment, "CANOPY_OIDC_ORGS");
  const claim = environment.CANOPY_OIDC_ORG_CLAIM?.trim() || "groups";
  const execute = [
    oauth.enableNonRepudiationChecks,
    ...(issuer.protocol === "http:" ? [oauth.allowInsecureRequests] : []),
  ];
  let discovered: oauth.Configuration | undefined;
  // Asked at the first login, so that a provider's outage does not keep the server from starting.
  const configuration = async () => (discovered ??= await oauth.discovery(issuer, id, secret, undefined, { execute }));
  return {
    scope: environment.CANOPY_OIDC_SCOPE?.trim() || "openid profile email",
    hasIdTokens: true,
    configuration,
    async identify(tokens) {
      const config = await configuration();
      const signed = tokens.claims()!;
      const hasMore = !(claim in signed) && config.serverMetadata().userinfo_endpoint;
      const claims = {
        ...(hasMore && (await oauth.fetchUserInfo(config, tokens.access_token, signed.sub))),
        ...signed,
      };
      const values: unknown[] = [claims[claim]].flat();
      return {
        username: [claims.preferred_username, claims.email].find((name) => typeof name === "string") ?? signed.sub,
        organisations: organisations.filter(({ value }) => values.includes(value)).map((each) => each.organisation),
      };
    },
  };
}

function github(environment: Environment): Provider {
  const site = secureUrl("CANOPY_GITHUB_URL", environment.CANOPY_GITHUB_URL?.trim() || "https://github.com");
  const isCloud = site.hostname === "github.com" || site.hostname.endsWith(".ghe.com");
  const api = isCloud ? `https://api.${site.host}` : `${site.origin}/api/v3`;
  const issuer = `${site.origin}/login/oauth`;
  const config = new oauth.Configuration(
    { issuer, authorization_endpoint: `${issuer}/authorize`, token_endpoint: `${issuer}/access_token` },
    required(environment, "CANOPY_GITHUB_CLIENT_ID"),
    required(environment, "CANOPY_GITHUB_CLIENT_SECRET"),
  );
  if (site.protocol === "http:") oauth.allowInsecureRequests(config);
  const organisations = admitted(environment, "CANOPY_GITHUB_ORGS");
  return {
    scope: "read:org",
    hasIdTokens: false,
    configuration: () => Promise.resolve(config),
    async identify({ access_token: token }) {
      const ask = async (route: string, statusesForNo: number[] = []) => {
        const response = await oauth.fetchProtectedResource(config, token, new URL(api + route), "GET");
        if (response.ok) return (await response.json()) as { login?: string; state?: string };
        if (statusesForNo.includes(response.status)) return {};
        throw new Error(`GitHub answered ${route} with ${response.status}`);
      };
      const { login } = await ask("/user");
      if (!login) throw new Error("GitHub named no user");
      const memberships = await Promise.all(
        organisations.map(({ value }) => ask(`/user/memberships/orgs/${encodeURIComponent(value)}`, [403, 404])),
      );
      const joined = organisations.filter((_, index) => memberships[index]!.state === "active");
      return { username: login, organisations: joined.map(({ organisation }) => organisation) };
    },
  };
}

/** By the name in their routes. A provider is set up by any of its variables, and then needs all. */
export function providersIn(environment: Environment): Map<string, Provider> {
  const isSetUp = (name: string) =>
    Object.entries(environment).some(([key, value]) => value && key.startsWith(`CANOPY_${name.toUpperCase()}_`));
  const chosen = Object.entries({ github, oidc }).filter(([name]) => isSetUp(name));
  return new Map(chosen.map(([name, create]) => [name, create(environment)]));
}
