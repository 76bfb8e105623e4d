// A certified OpenID provider on loopback. It prints its address, reads the client's redirect address, and then logs in
// whoever the cookie "user" names.
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const groups = { staff: ["engineering"], both: ["engineering", "globex"], outsider: ["sales"] };
const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
console.log(`Issuer ${issuer}`);

const redirect = String((await once(process.stdin, "data"))[0]);
const provider = new Provider(issuer, {
  clients: [{ client_id: "canopy", client_secret: "secret", redirect_uris: [redirect] }],
  claims: { profile: ["preferred_username", "groups"] },
  pkce: { required: () => true },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, name) => ({
    accountId: name,
    claims: () => ({ sub: name, preferred_username: name, groups: groups[name] }),
  }),
});
server.on("request", async (request, response) => {
  if (!request.url.startsWith("/interaction/")) return provider.callback()(request, response);
  const accountId = /\buser=(\w+)/.exec(request.headers.cookie)?.[1];
  if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
  const grant = new provider.Grant({ accountId, clientId: "canopy" });
  grant.addOIDCScope("openid profile");
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
});
console.log("Ready");
