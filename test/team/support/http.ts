import { afterAll } from "@jest/globals";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const servers = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

/** A server on loopback that records its requests. `respond` gives `{ status, headers, json }`, or never settles. */
export async function listen(respond) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { pathname: path, searchParams: query } = new URL(incoming.url, "http://localhost");
    const raw = await text(incoming);
    const body = raw.startsWith("{") ? JSON.parse(raw) : Object.fromEntries(new URLSearchParams(raw));
    const request = { path, query, raw, body, token: incoming.headers.authorization?.slice(7), at: Date.now() };
    requests.push(request);
    const { status = 200, headers = {}, json = {} } = await respond(request);
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(json));
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

/** Follows redirects and keeps cookies, as a browser does, until `stopAt` accepts an address or a page is shown. */
export async function browse(start: string, { cookies = new Map(), stopAt = (url) => url === undefined } = {}) {
  for (let url = new URL(start); ;) {
    if (stopAt(url)) return { url };
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(url, { redirect: "manual", headers: { cookie } });
    for (const line of response.headers.getSetCookie()) cookies.set(...line.split(";")[0].split(/=(.*)/, 2));
    const page = await response.text();
    if (!response.headers.has("location")) return { url, status: response.status, page };
    url = new URL(response.headers.get("location"), url);
  }
}
