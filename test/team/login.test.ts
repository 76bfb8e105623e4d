import { createHash } from "node:crypto";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { makeRepository } from "../support/project.ts";
import { browse, listen } from "./support/http.ts";
import { admin, describeWithPostgres, newDatabase, serve } from "./support/postgres.ts";
import { newUser, startCanopy, startNode } from "./support/processes.ts";

const claimsOf = (token) => JSON.parse(Buffer.from(token.split(".")[1], "base64url"));

/** The routes of a GitHub Enterprise server that a login uses. `member` is the user's state in the organisation. */
async function startGitHub() {
  const state = { member: "active", challenge: "" };
  const server = await listen(({ path, query, body, token }) => {
    if (path === "/login/oauth/authorize") {
      state.challenge = query.get("code_challenge");
      return { status: 302, headers: { location: `${query.get("redirect_uri")}?code=c&state=${query.get("state")}` } };
    }
    if (path === "/login/oauth/access_token") {
      const isProven = createHash("sha256").update(body.code_verifier).digest("base64url") === state.challenge;
      const isValid = isProven && body.code === "c" && body.client_secret === "secret";
      return { json: isValid ? { access_token: "t", token_type: "bearer" } : { error: "bad_verification_code" } };
    }
    if (token !== "t") return { status: 401 };
    if (path === "/api/v3/user") return { json: { login: "octo" } };
    return path === "/api/v3/user/memberships/orgs/Acme" && state.member
      ? { json: { state: state.member } }
      : { status: 404 };
  });
  return Object.assign(state, server);
}

describeWithPostgres("the tests of canopy serve's browser login", () => {
  let database, github, client, first, second;
  const startOf = (provider, redirect = client.url) =>
    `${first.url}/auth/${provider}/start?redirect_url=${encodeURIComponent(redirect)}`;
  const as = (user) => new Map([["user", user]]);
  const tokenAt = ({ url }) => url.searchParams.get("token");

  beforeAll(async () => {
    const provider = startNode([join(packageRoot, "test/team/support/oidc-provider.mjs")]);
    [database, github, client] = await Promise.all([newDatabase(), startGitHub(), listen(() => ({}))]);
    const env = {
      CANOPY_OIDC_ISSUER: await provider.printed(/(?<=Issuer )\S+/),
      CANOPY_OIDC_CLIENT_ID: "canopy",
      CANOPY_OIDC_CLIENT_SECRET: "secret",
      CANOPY_OIDC_ORGS: "engineering=acme, globex",
      CANOPY_GITHUB_URL: github.url,
      CANOPY_GITHUB_CLIENT_ID: "canopy",
      CANOPY_GITHUB_CLIENT_SECRET: "secret",
      CANOPY_GITHUB_ORGS: "Other,Acme",
    };
    first = await serve(database, env);
    second = await serve(database, { ...env, CANOPY_PUBLIC_URL: first.url });
    provider.child.stdin.write(`${first.url}/auth/oidc/callback`);
    await provider.printed(/Ready/);
  });

  test("the real client logs in through OIDC, syncs, and ends its session when it logs out", async () => {
    const user = newUser(first.url, { PI_CODEBASE_AUTH_PROVIDER: "oidc" });
    const login = startCanopy(["team", "login"], user);
    expect((await browse(await login.printed(/http\S+(?=\n)/), { cookies: as("staff") })).page).toContain("Logged in");
    expect((await login.ended).stdout).toContain("as staff");
    const run = (command) => startCanopy(["team", command], user, makeRepository({ "a.py": "x = 1" })).ended;
    expect((await run("sync")).stdout).toContain("uploaded: 1");
    expect((await admin(database, "tokens")).stdout).toContain("acme\tstaff\toidc");
    await run("logout");
    expect((await admin(database, "tokens")).stdout).toBe("No tokens or logins.\n");
  });

  test("one server finishes the login that another started, in the same browser only, and once", async () => {
    const cookies = as("staff");
    const { url } = await browse(startOf("oidc"), {
      cookies,
      stopAt: ({ pathname }) => pathname.endsWith("/callback"),
    });
    const callback = url.href.replace(first.url, second.url);
    expect((await browse(callback)).status).toBe(400);
    expect((await browse(callback.replace("state=", "state=x"), { cookies })).status).toBe(400);
    const earlierCookies = new Map(cookies);
    const done = await browse(callback, { cookies });
    expect(claimsOf(tokenAt(done))).toMatchObject({ username: "staff", orgs: ["acme"] });
    expect((await browse(callback, { cookies: earlierCookies })).status).toBe(403);
    expect(first.output.stderr + second.output.stderr).not.toContain(url.searchParams.get("code"));

    const refresh = () =>
      first.post("/auth/oidc/refresh", "", { refresh_token: done.url.searchParams.get("refresh_token") });
    const renewed = await refresh();
    expect(renewed).toMatchObject({ status: 200, expires_in: 3600 });
    expect((await second.post("search", renewed.access_token, { query: "x" })).status).toBe(200);
    await admin(database, "revoke", "staff");
    expect((await refresh()).status).toBe(401);
  });

  test("admits only members, and asks a member of two organisations which one is meant", async () => {
    expect(await browse(startOf("oidc"), { cookies: as("outsider") })).toMatchObject({ status: 403 });
    expect((await browse(startOf("oidc"))).page).toContain("access_denied");
    expect(await browse(`${startOf("oidc")}&org=globex`, { cookies: as("staff") })).toMatchObject({ status: 403 });
    const cookies = as("both");
    const { url, page } = await browse(startOf("oidc"), { cookies });
    const chosen = await browse(new URL(/href="([^"]*)">globex/.exec(page)[1], url), { cookies });
    expect(claimsOf(tokenAt(chosen)).orgs).toEqual(["globex"]);
  });

  test("GitHub admits the active members of the listed organisations", async () => {
    expect(claimsOf(tokenAt(await browse(startOf("github"))))).toMatchObject({ username: "octo", orgs: ["acme"] });
    for (github.member of ["pending", undefined]) expect((await browse(startOf("github"))).status).toBe(403);
  });

  test("tokens go to localhost only, and an unknown provider is explained", async () => {
    for (const redirect of [
      "https://example.invalid",
      "http://localhost.example.invalid",
      "http://localhost@example.invalid",
      "x",
    ])
      expect((await fetch(startOf("github", redirect), { redirect: "manual" })).status).toBe(400);
    expect((await browse(startOf("gitlab"))).page).toContain("PI_CODEBASE_AUTH_PROVIDER to github or oidc");
  });
});
