import { readFileSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { checkoutName, nameOfRemote } from "../../src/search/team/identity.ts";
import { withTeamResults } from "../../src/search/team/merge.ts";
import { hasSecretName } from "../../src/search/team/shareable.ts";
import { wireChunks } from "../../src/search/team/wire-chunks.ts";
import { SourceText } from "../../src/workspace/source-text.ts";
import { git, makeProject, makeRepository, writeFiles } from "../support/project.ts";
import { seededRandom } from "../support/random.ts";
import { browse, listen } from "./support/http.ts";
import { jwt, otherBackend } from "./support/other-backend.ts";
import { newUser, startCanopy } from "./support/processes.ts";

const twoFiles = { "a.py": "x = 1\n", "lib/b.py": "y = 2\n" };
const project = makeRepository(twoFiles);
const team = (env, command, cwd = project) => startCanopy(["team", command], env, cwd).ended;
const withToken = ({ url }) => newUser(url, { PI_CODEBASE_API_TOKEN: "good" });

async function logIn(backend) {
  const user = newUser(backend.url);
  const login = startCanopy(["team", "login"], user);
  await browse(await login.printed(/http\S+(?=\n)/));
  expect((await login.ended).status).toBe(0);
  return user;
}

describe("syncing", () => {
  test("sends the contract's hashes, and then only what changed", async () => {
    const [backend, root] = [await otherBackend(), makeRepository(twoFiles)];
    expect((await team(withToken(backend), "sync", join(root, "lib"))).stdout).toContain("files: 2, uploaded: 2");
    expect(backend.sentTo("/sync")[0].body.repos).toMatchObject([
      {
        rootHash: "e5c0ef8f7cf1e53b236c45131e55ac22fb17a2068ce3d4a90d0871843fbdc36f",
        files: [
          { path: "a.py", hash: "9e26bf369911c45c243c684147b23fc9e1dcfcf257d299a1c632016a6fcd33f4" },
          { path: "lib/b.py", hash: "f469842763db3981070764f968bbc779cb0779f326e386b99bbe3431f8f30c49" },
        ],
      },
    ]);
    backend.requests.length = 0;
    writeFiles(root, { "a.py": "x = 3\n" });
    await team(withToken(backend), "sync", root);
    expect(backend.uploaded()).toEqual(["a.py"]);
  });

  test("ignored, untracked, linked and secret files stay here, even if the backend asks for them", async () => {
    const kept = {
      ".env": "PRIVATE",
      "deploy/Server.PEM": "PRIVATE",
      "account.json": `{"key": "-----BEGIN PRIVATE ${"KEY"}-----"}`,
      "notes/ignored.py": "PRIVATE",
      "build/ignored.py": "PRIVATE",
    };
    const root = makeRepository({ ...kept, "a.py": "x = 1\n" });
    symlinkSync(join(makeProject({ "outside.py": "PRIVATE" }), "outside.py"), join(root, "link.py"));
    git(root, "add", "link.py");
    writeFiles(root, { ".gitignore": "\uFEFFignored.py\r\n", "untracked.py": "PRIVATE" });
    const backend = await otherBackend();
    const everything = [...Object.keys(kept), "link.py", "untracked.py", "../other", "a.py"];
    backend.intercept = ({ body: { repos } }) =>
      repos && { json: { changed: everything.map((path) => ({ repo: repos[0].name, path })) } };
    const { stdout } = await team(withToken(backend), "sync", root);
    expect(stdout).toContain("Skipped (may hold a secret): .env, account.json, deploy/Server.PEM");
    expect(stdout).toContain("Skipped (ignored by git): notes/ignored.py, build/ignored.py");
    expect(backend.uploaded()).toEqual(["a.py"]);
    expect(backend.requests.map(({ raw }) => raw).join()).not.toMatch(/PRIVATE|env|PEM|ignored|link|untracked/);
  });

  test("tells secrets from code by name", () => {
    const secret = ["a/.env.production", "prod.env", ".ENV", "x/id_rsa", ".aws/config", "a/.npmrc", "secrets.yaml"];
    const code = ["src/env.ts", "credentials/load.go", "credentials.py", "secrets.py", "keys.rs", "config.env.ts"];
    expect([...secret, ...code].filter(hasSecretName)).toEqual(secret);
  });

  test("covers the repositories directly below, and never a home folder's", async () => {
    const backend = await otherBackend();
    const home = makeRepository({ ".bashrc": "dotfile" });
    for (const name of ["shop", "billing", ".hidden"]) git(home, "clone", project, name);
    await team({ ...withToken(backend), HOME: home }, "sync", home);
    expect(backend.sentTo("/sync").map(({ body }) => body.repos[0].name.split("-")[0])).toEqual(["billing", "shop"]);
  });

  test("waits as long as Retry-After says, and gives up on a long wait or a lasting failure", async () => {
    const [busy, closed, broken] = await Promise.all([otherBackend(), otherBackend(), otherBackend()]);
    busy.intercept = () => busy.requests.length === 1 && { status: 429, headers: { "retry-after": "2" } };
    closed.intercept = () => ({ status: 503, headers: { "retry-after": new Date(Date.now() + 3.6e6).toUTCString() } });
    broken.intercept = () => ({ status: 500, json: { message: "disk\x1b full" } });
    expect(await Promise.all([busy, closed, broken].map((backend) => team(withToken(backend), "sync")))).toMatchObject([
      { status: 0 },
      { status: 1, stderr: expect.stringMatching(/503.*pause of 3\d{3} s/) },
      { status: 1, stderr: expect.stringContaining("answered 500: disk  full.") },
    ]);
    expect(busy.requests[1].at - busy.requests[0].at).toBeGreaterThan(1950);
    expect([closed.requests.length, broken.requests.length]).toEqual([1, 4]);
  });

  test("a refused file does not hold up the others", async () => {
    const backend = await otherBackend();
    backend.intercept = ({ body }) => body.chunks?.some(({ path }) => path === "a.py") && { status: 413 };
    expect(await team(withToken(backend), "sync")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/a.py.*413/),
    });
    expect([...backend.hashes.keys()]).toEqual([expect.stringMatching(/lib\/b.py$/)]);
  });

  test("source goes to no address but the one in the environment", async () => {
    const elsewhere = await otherBackend();
    const redirecting = await listen(({ path }) => ({ status: 307, headers: { location: elsewhere.url + path } }));
    expect((await team(withToken(redirecting), "sync")).stderr).toContain("a redirect, which is not followed");
    const settings = JSON.stringify({ PI_CODEBASE_API_URL: elsewhere.url });
    const files = {
      ".env": `PI_CODEBASE_API_URL=${elsewhere.url}`,
      ".tree-sitter.json": settings,
      ".pi/canopy.json": settings,
    };
    expect((await team(withToken({}), "sync", makeRepository(files))).stderr).toContain("Set PI_CODEBASE_API_URL");
    expect(elsewhere.requests).toEqual([]);
  });
});

describe("logging in", () => {
  test("takes only the answer that has its state, and keeps the token private and for one address", async () => {
    const [backend, another] = [await otherBackend(), await otherBackend()];
    backend.token = jwt({ username: "someone", iat: 0, exp: 3600 });
    const user = newUser(backend.url);
    const login = startCanopy(["team", "login"], user);
    const start = await login.printed(/http\S+(?=\n)/);
    const listener = new URL(new URL(start).searchParams.get("redirect_url"));
    expect((await browse(`${listener.origin}/?token=planted`)).status).toBe(400);
    expect((await browse(start)).page).toContain("Logged in");
    expect((await login.ended).stdout).toBe(`Logged in to ${backend.url} as someone.\n`);

    const folder = join(user.HOME, ".config/pi/canopy-logins");
    const file = join(folder, readdirSync(folder)[0]);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(JSON.parse(readFileSync(file, "utf8")).token).toBe(backend.token);
    expect((await team({ ...user, PI_CODEBASE_API_URL: another.url }, "sync")).stderr).toContain("Not logged in");
    expect(another.requests).toEqual([]);
    await team(user, "logout");
    expect(readdirSync(folder)).toEqual([]);
  });

  test("renews a token before it expires and when it is refused, and else asks for a login", async () => {
    const backend = await otherBackend();
    backend.token = jwt({ iat: 0, exp: 30 });
    const user = await logIn(backend);
    const routesOfSync = async () => {
      backend.requests.length = 0;
      const { stderr } = await team(user, "sync");
      return backend.requests.map(({ path }) => path.split("/").at(-1)).join(" ") + stderr;
    };
    expect(await routesOfSync()).toBe("refresh sync index");
    backend.token = "other";
    expect(await routesOfSync()).toBe("sync refresh sync");
    backend.token = backend.refreshToken = "revoked";
    expect(await routesOfSync()).toMatch(/^sync refreshcanopy: The login .* has ended. Run \/codebase-login/);
  });
});

describe("a checkout's name", () => {
  test.each([
    "git@Example.invalid:Acme/shop.git",
    "https://user:password@example.invalid/acme/shop/",
    "ssh://git@example.invalid:2222/acme/shop.git",
  ])("is the same for %s", (remote) => expect(nameOfRemote(remote)).toBe("example.invalid/acme/shop"));

  test("differs for other code in a folder of the same name, a branch, and an old or sparse checkout", async () => {
    const [first, second] = [project, makeRepository({ "c.py": "z = 1" })].map((origin) => {
      const parent = makeProject();
      git(parent, "clone", origin, "shop");
      return join(parent, "shop");
    });
    expect(await checkoutName(first)).not.toBe(await checkoutName(second));
    git(first, "remote", "set-url", "origin", "git@example.invalid:acme/shop.git");
    const nameAfter = (...args) => (git(first, ...args), checkoutName(first));
    expect(await nameAfter("checkout", "--detach")).toBe("example.invalid/acme/shop");
    expect(await nameAfter("checkout", "-b", "fix/door")).toBe("example.invalid/acme/shop@fix/door");
    expect(await nameAfter("checkout", "main")).toBe("example.invalid/acme/shop");
    git(first, "commit", "--allow-empty", "-m", "Newer");
    git(first, "update-ref", "refs/remotes/origin/main", "HEAD");
    expect(await nameAfter("reset", "HEAD~")).toMatch(/shop@[\da-f]{8}$/);
    git(first, "reset", "origin/main");
    expect(await nameAfter("sparse-checkout", "set", "other")).toMatch(/shop@~sparse-/);
  });
});

test("a file's chunks have unique symbols and a bounded size, however the file is saved", () => {
  const { pick } = seededRandom(6);
  const pieces = [
    "def twin():\n    pass\n",
    "x = 1\n",
    "\n",
    `y = "${"é😀".repeat(7000)}"\n`,
    `def long():\n${"  a()\n".repeat(120)}`,
  ];
  const chunksOf = (source) =>
    wireChunks("shop", { path: "a.py", hash: "h", text: new SourceText(Buffer.from(source)) });
  for (let round = 0; round < 10; round++) {
    const source = Array.from({ length: 8 }, () => pick(pieces)).join("");
    const chunks = chunksOf(source);
    expect(new Set(chunks.map(({ symbol }) => symbol)).size).toBe(chunks.length);
    for (const { content, lineStart, lineEnd } of chunks) {
      expect([...content].length).toBeLessThanOrEqual(12_000);
      expect(
        source
          .split("\n")
          .slice(lineStart - 1, lineEnd)
          .join("\n")
          .includes(content),
      ).toBe(true);
    }
    expect(chunksOf(`\uFEFF${source.replaceAll("\n", "\r\n")}`)).toEqual(chunks);
  }
});

describe("results", () => {
  const cwd = makeRepository({ "a.py": "# new\r\n\r\ndef renew():\r\n    pass\r\n", "b.py": "def kept(): pass\n" });
  const local = [{ file: "b.py", line: 1 }];
  const display = (path) => path.slice(cwd.length + 1);
  const merge = (url) => {
    Object.assign(process.env, { PI_CODEBASE_API_URL: url, PI_CODEBASE_API_TOKEN: "good" });
    return withTeamResults(local, { query: "renew", lang: "PY", limit: 10 }, { cwd, display });
  };

  test("move to where the local file has them, or else are marked as the backend's", async () => {
    const [backend, repo] = [await otherBackend(), await checkoutName(cwd)];
    backend.results = [
      { repo, path: "a.py", symbol: "renew@L1", snippet: "def renew():\n    pass", lineStart: 1, lineEnd: 2 },
      { repo, path: "b.py", symbol: "kept", snippet: "def kept(): pass", lineStart: 9, lineEnd: 9 },
      { repo, path: "a.py", symbol: "gone", snippet: "def gone():", lineStart: 1, lineEnd: 2 },
      { repo: "billing", path: "c.go", symbol: "c.go#L1-9", snippet: "package c", lineStart: null, lineEnd: null },
      "nonsense",
    ];
    const { rows, notes } = await merge(backend.url);
    expect(rows).toMatchObject([
      { file: "b.py" },
      { file: "a.py", name: "renew", line: 3, endLine: 4, isLocal: true },
      { file: `${repo}:a.py`, name: "gone", isLocal: false },
      { file: "billing:c.go", name: "", line: undefined, isLocal: false },
    ]);
    expect(notes).toEqual([expect.stringContaining("not a file on this disk")]);
    expect(backend.requests[0].body).toEqual({ query: "renew", lang: "python", limit: 10 });
  });

  test("are local only, with a note, if the backend is down; a silent one is waited for once", async () => {
    const [down, silent] = [await otherBackend(), await listen(() => new Promise(() => {}))];
    down.close();
    const localWith = (cause) => ({ rows: local, notes: [expect.stringMatching(`^Local results only.*${cause}`)] });
    expect(await merge(down.url)).toEqual(localWith("ECONNREFUSED"));
    for (let call = 0; call < 2; call++) expect(await merge(silent.url)).toEqual(localWith("no answer in time"));
    expect(silent.requests).toHaveLength(1);
    expect(await merge("")).toEqual({ rows: local, notes: [] });
  });
});
