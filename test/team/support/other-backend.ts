import { listen } from "./http.ts";

const encoded = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
export const jwt = (claims) => `${encoded({ alg: "none" })}.${encoded(claims)}.signature`;

/** Another vendor's backend, as strict as the contract's reference. `intercept` may answer in its place. */
export async function otherBackend() {
  const state = { hashes: new Map(), results: [], token: "good", refreshToken: "refresh", intercept: () => undefined };
  const routes = {
    "/codebase-index/sync": ({ repos }) => ({
      changed: repos.flatMap(({ name: repo, files }) =>
        files
          .filter(({ path, hash }) => state.hashes.get(`${repo}:${path}`) !== hash)
          .map(({ path }) => ({ repo, path })),
      ),
    }),
    "/codebase-index/index"({ chunks }) {
      for (const { repo, path, fileHash } of chunks) state.hashes.set(`${repo}:${path}`, fileHash);
      return { indexed: chunks.length };
    },
    "/codebase-index/search": () => ({ results: state.results }),
  };
  const server = await listen(async (request) => {
    const { path, query, body, token } = request;
    const intercepted = await state.intercept(request);
    if (intercepted) return intercepted;
    if (path === "/auth/github/start") {
      const location = `${query.get("redirect_url")}?token=${state.token}&refresh_token=${state.refreshToken}`;
      return { status: 302, headers: { location } };
    }
    if (path === "/auth/github/refresh" && body.refresh_token === state.refreshToken) {
      Object.assign(state, { token: `${state.token}2`, refreshToken: `${state.refreshToken}2` });
      return { json: { access_token: state.token, refresh_token: state.refreshToken, expires_in: 3600 } };
    }
    return token === state.token ? { json: routes[path](body) } : { status: 401 };
  });
  const sentTo = (route) => server.requests.filter(({ path }) => path.endsWith(route));
  const uploaded = () => [...new Set(sentTo("/index").flatMap(({ body }) => body.chunks.map(({ path }) => path)))];
  return Object.assign(state, server, { sentTo, uploaded });
}
