import { readFileSync, rmSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { once } from "node:events";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { git, makeRepository, writeFiles } from "../support/project.ts";
import { seededRandom } from "../support/random.ts";
import { makeTinyModel } from "../support/tiny-model.ts";
import { admin, describeWithPostgres, issueToken, newDatabase, query, serve } from "./support/postgres.ts";
import { newUser, startCanopy, until } from "./support/processes.ts";

const chunk = (repo, path, symbol, content, more = {}) => ({
  repo,
  path,
  symbol,
  content,
  lang: "python",
  fileHash: "1",
  ...more,
});
const listing = (name, hashes) => ({
  repos: [{ name, rootHash: "unused", files: Object.entries(hashes).map(([path, hash]) => ({ path, hash })) }],
});

describeWithPostgres("the tests of canopy serve's routes", () => {
  const model = {
    CANOPY_EMBEDDING_MODEL: makeTinyModel([
      ["renew", "extend"],
      ["parse", "decode"],
    ]),
  };
  let database, first, second, acme, globex;
  const index = (...chunks) => first.post("index", acme, { chunks });
  const find = async (words, more = {}, token = acme) => {
    const { results } = await second.post("search", token, { query: words, ...more });
    return results.map(({ repo, symbol }) => `${repo} ${symbol}`);
  };

  beforeAll(async () => {
    database = await newDatabase();
    [first, second] = await Promise.all([serve(database, model), serve(database, model)]);
    [acme, globex] = await Promise.all([issueToken(database, "acme"), issueToken(database, "globex")]);
  });

  test("listens on loopback, is healthy, and serves the OpenAPI file of the docs", async () => {
    expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect(await (await fetch(`${first.url}/health`)).text()).toBe('{"ok":true}');
    const served = JSON.parse(await (await fetch(`${first.url}/openapi.json`)).text());
    expect(served).toEqual(JSON.parse(readFileSync(join(packageRoot, "docs/openapi.json"), "utf8")));
  });

  test("answers no data route without a valid token", async () => {
    const revoked = await issueToken(database, "acme", "leaver");
    const expired = await issueToken(database, "acme", "late");
    expect((await admin(database, "revoke", "leaver")).stdout).toBe("Revoked 1.\n");
    await query(database, "update canopy.sessions set expires_at = now() where username = 'late'");
    const mixed = [...acme.split(".").slice(0, 2), globex.split(".")[2]].join(".");
    for (const route of ["sync", "index", "search"]) {
      for (const token of ["", "nonsense", mixed, revoked, expired])
        expect(await first.post(route, token, "{")).toEqual({ status: 401, message: expect.stringMatching(/token/) });
    }
  });

  test("fuses words with meaning, puts a definition first, and filters", async () => {
    await index(
      chunk("host/acme/plans", "a.py", "Plan.extend", "def extend(self): pass", { lineStart: 4, lineEnd: 5 }),
      chunk("host/acme/plans", "b.py", "charge_cards", "def charge_cards(): extend(); extend()"),
      chunk("host/acme/feeds", "c.go", "Decode", "func Decode() { chargeCard() }", { lang: "Go" }),
    );
    expect((await find("renew")).sort()).toEqual(["host/acme/plans Plan.extend", "host/acme/plans charge_cards"]);
    expect(await find("charging a card")).toEqual(["host/acme/plans charge_cards", "host/acme/feeds Decode"]);
    expect(await find("charging a card", { repo: "Feeds" })).toEqual(["host/acme/feeds Decode"]);
    expect(await find("charging a card", { lang: "go" })).toEqual(["host/acme/feeds Decode"]);
    expect(await find("charging a card", { repo: "eeds" })).toEqual([]);
    expect((await second.post("search", acme, { query: "extend", limit: 1 })).results).toEqual([
      {
        ...{ repo: "host/acme/plans", path: "a.py", symbol: "Plan.extend", lang: "python", lineStart: 4, lineEnd: 5 },
        ...{ snippet: "def extend(self): pass", score: expect.any(Number) },
      },
    ]);
  });

  test("finds a rare word, and a definition of a common one, among many chunks", async () => {
    const filler = Array.from({ length: 3500 }, (_, n) =>
      chunk("big", `f${n % 50}.py`, `f${n}`, "ledger entry amount"),
    );
    await index(
      ...filler,
      chunk("big", "z.py", "rare", "ledger quokka"),
      chunk("big", "z.py", "Ledger", "class Ledger"),
    );
    expect((await find("ledger quokka entry"))[0]).toBe("big rare");
    expect((await find("ledger"))[0]).toBe("big Ledger");
    expect(await find("entry amount")).toHaveLength(10);
  });

  test("one organisation neither sees nor changes another's code", async () => {
    await index(chunk("same", "a.py", "ours", "walrus parse"));
    for (const words of ["walrus", "decode", "ours"]) expect(await find(words, {}, globex)).toEqual([]);
    expect(await first.post("sync", globex, listing("same", { "a.py": "1" }))).toMatchObject({
      changed: [{ path: "a.py" }],
    });
    await first.post("sync", globex, listing("same", { "b.py": "1" }));
    await first.post("index", globex, { chunks: [chunk("same", "a.py", "theirs", "walrus")] });
    expect(await find("walrus", { repo: "same" }, globex)).toEqual(["same theirs"]);
    await first.post("index", globex, { chunks: [], remove: [{ repo: "same", path: "a.py" }] });
    expect([await find("walrus"), await find("walrus", {}, globex)]).toEqual([["same ours"], []]);
  });

  test.each([
    ["search", "{", 400, /JSON/],
    ["search", { query: "" }, 400, /query/],
    ["search", { query: "a\0" }, 400, /query/],
    ["search", { query: "a", limit: 101 }, 400, /limit must be <= 100/],
    ["search", { query: "a".repeat(70_000) }, 413, /more than 65536 bytes/],
    ["sync", { repos: "all" }, 400, /repos must be array/],
    ["index", { chunks: [chunk("r", "\ud800", "s", "c")] }, 400, /path/],
    ["index", { chunks: [{ repo: "r" }] }, 400, /chunks\/0.*path/],
    ["index", { chunks: [chunk("r", "p", "s", "c", { lineStart: 2 ** 31 })] }, 400, /lineStart/],
    ["index", { chunks: [chunk("r", "p", "a", "c"), chunk("r", "p", "b", "c", { fileHash: "2" })] }, 400, /fileHash/],
  ])("refuses malformed request %#, to %s", async (route, body, status, message) => {
    expect(await first.post(route, acme, body)).toEqual({ status, message: expect.stringMatching(message) });
  });

  test("refuses another type, and an oversized upload before it is sent", async () => {
    expect((await first.post("search", acme, "query", "text/plain")).status).toBe(415);
    const headers = { authorization: `Bearer ${acme}`, "content-type": "application/json", "content-length": 2 ** 26 };
    const upload = httpRequest(`${first.url}/codebase-index/index`, { method: "POST", headers });
    upload.on("error", () => {}).flushHeaders();
    expect((await once(upload, "response"))[0].statusCode).toBe(413);
    upload.destroy();
  });

  test("any text stays text", async () => {
    const { pick } = seededRandom(1);
    const pieces = [
      "'",
      '"',
      "\\",
      "&",
      "|",
      "!",
      ":*",
      "(",
      "{",
      ",",
      "%",
      "@",
      " ",
      "😀",
      "é",
      "語",
      "NULL",
      "$1",
      "the",
    ];
    for (let round = 0; round < 25; round++) {
      const text = Array.from({ length: 1 + (round % 6) }, () => pick(pieces)).join("");
      expect(await index(chunk(`odd${text}`, text, text, `${text}\0\ud800`))).toEqual({ status: 200, indexed: 1 });
      expect((await second.post("search", acme, { query: text, repo: `odd${text}`, lang: text })).status).toBe(200);
      expect((await first.post("sync", acme, listing(`odd${text}`, { [text]: "1" }))).changed).toEqual([]);
    }
  });

  test("a file keeps its old version until all of the new one is stored", async () => {
    await index(chunk("atomic", "a.py", "old", "heron"));
    await first.post("sync", acme, listing("atomic", { "a.py": "2" }));
    await first.post("sync", acme, listing("atomic", {}));
    await query(database, "alter table canopy.chunks add constraint fails check (symbol <> 'breaks')");
    const next = (symbol) => chunk("atomic", "a.py", symbol, "heron", { fileHash: "2" });
    expect(await index(next("new"), next("breaks"))).toMatchObject({ status: 503 });
    expect(await find("heron")).toEqual(["atomic old"]);
    expect((await first.post("sync", acme, listing("atomic", { "a.py": "2" }))).changed).toHaveLength(1);
  });

  test("of uploads that race on two servers, one whole version is left", async () => {
    const upload = (n) => {
      const repos = n % 2 ? ["race1", "race2"] : ["race2", "race1"];
      const chunks = repos.flatMap((repo) =>
        ["a", "b"].map((part) => chunk(repo, "a.py", part + n, "otter", { fileHash: `${n}` })),
      );
      return [first, second][n % 2].post("index", acme, { chunks });
    };
    const replies = await Promise.all(Array.from({ length: 12 }, (_, n) => upload(n)));
    expect(replies).toEqual(Array(12).fill({ status: 200, indexed: 4 }));
    const found = await find("otter");
    expect([found.length, new Set(found.map((row) => /\d+$/.exec(row)[0])).size]).toEqual([4, 1]);
  });

  test("the real client's branches share what they have in common, and leave each other alone", async () => {
    const root = makeRepository({
      "a.py": "def badger(): pass\n",
      "b.py": "def badger_den(): pass\n",
      "c.py": "k = 1\n",
    });
    git(root, "remote", "add", "origin", "git@example.invalid:zoo.git");
    const user = newUser(first.url);
    const run = async (...args) => (await startCanopy(["team", ...args], user, root).ended).stdout;
    expect(await run("login", acme)).toContain("as ci");
    expect(await run("sync")).toContain("files: 3, uploaded: 3, removed: 0");
    git(root, "checkout", "-b", "fix");
    writeFiles(root, { "a.py": "def badger(): pass\n\ndef badger_cub(): pass\n" });
    expect(await run("sync")).toContain("files: 3, uploaded: 1, removed: 0");
    rmSync(join(root, "b.py"));
    expect(await run("sync")).toContain("files: 2, uploaded: 0, removed: 1");

    const badgers = async (repo) => (await find("badger", { repo })).map((row) => row.split("/")[1]).sort();
    expect(await badgers("zoo")).toEqual(["zoo badger", "zoo badger_den"]);
    expect(await badgers("zoo@fix")).toEqual(["zoo@fix badger", "zoo@fix badger_cub"]);
    expect(await badgers()).toEqual(["zoo badger", "zoo badger_den", "zoo@fix badger_cub"]);
    await query(database, "update canopy.branches set synced_at = now() - interval '31 days' where name like '%zoo%'");
    expect((await admin(database, "prune")).stdout).toBe("Removed example.invalid/zoo@fix of acme.\n");
    expect(await badgers()).toEqual(["zoo badger", "zoo badger_den"]);
    await admin(database, "remove", "example.invalid/zoo", "--org", "acme");
    expect(await badgers()).toEqual([]);
  });

  test("another model is refused until the vectors are forgotten, and then embeds the stored code", async () => {
    const other = { CANOPY_EMBEDDING_MODEL: makeTinyModel([["gnu"], ["yak", "bison"], ["elk"]]) };
    await admin(database, "remove", "big", "--org", "acme");
    await expect(serve(database, other)).rejects.toThrow(/holds vectors of.*forget-model/);
    await admin(database, "forget-model");
    await index(chunk("herd", "a.py", "graze", "yak"));
    expect(await find("yak")).toEqual(["herd graze"]);
    const third = await serve(database, other);
    const found = await until(async () => (await third.post("search", acme, { query: "bison" })).results[0]);
    expect(found.symbol).toBe("graze");
  });

  test("outlives its database's connections, says when it is gone, and ends on SIGTERM", async () => {
    await query(
      process.env.CANOPY_TEST_DATABASE_URL,
      `drop database ${new URL(database).pathname.slice(1)} with (force)`,
    );
    expect((await fetch(`${first.url}/health`)).status).toBe(503);
    expect((await first.post("search", acme, { query: "a" })).status).toBe(503);
    first.child.kill("SIGTERM");
    expect((await first.ended).status).toBe(0);
  });
});

test.each([
  [{}, "Set CANOPY_DATABASE_URL"],
  [{ CANOPY_GITHUB_CLIENT_ID: "id", CANOPY_GITHUB_CLIENT_SECRET: "secret" }, "CANOPY_GITHUB_ORGS is missing"],
  [{ CANOPY_OIDC_ISSUER: "http://login.example.invalid" }, "CANOPY_OIDC_ISSUER must be an https:// address"],
])("does not start with %j", async (env, message) => {
  expect(await startCanopy(["serve"], env).ended).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
