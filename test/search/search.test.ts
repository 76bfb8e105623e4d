import { describe, expect, test } from "@jest/globals";
import { readFileSync, readdirSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { cacheFolderOf } from "../../src/index/cache-folder.ts";
import { Engine } from "../../src/tools/framework/engine.ts";
import { estimateTokens } from "../../src/tools/framework/tokens.ts";
import { canopy, runTool } from "../support/canopy.ts";
import { filesOf } from "../support/fixture.ts";
import { runInPi } from "../support/pi.ts";
import { git, makeProject, makeRepository, writeFiles } from "../support/project.ts";
import { seededRandom } from "../support/random.ts";

process.env.CANOPY_EMBEDDING_MODEL = "off";

const search = (root: string, args: object, engine?: Engine) => runTool("search_codebase", args, root, engine);
const found = async (root: string, args: object) =>
  (await search(root, args)).answer.results.map(({ file, name }) => (name ? `${file}:${name}` : file));
/** Only a file that is some milliseconds old is cached. */
const settle = () => delay(60);

const shopFiles = filesOf(`
  //- src/upload.ts
  export function retryUpload(file: string, attempts = 3) {
    return send(file);
  }
  export function retryUploadLater() {}
  export class Uploader {
    retryUpload() {}
    getUserById(id: number) {}
  }
  export class FastUploader extends Uploader {}
  //- src/index.ts
  export { retryUpload } from "./upload";
  //- a/upload.test.ts
  import { retryUpload as real } from "../src/upload";
  function retryUpload() { return real("retry upload"); }
  //- src/tables.ts
  ${Array.from({ length: 40 }, (_, n) => `var retry${n} = retry + retry + upload;`).join("\n  ")}
  //- billing/plans.py
  def retry_upload(): pass

  class Account:
      def extend(self, days):
          """Handles the renewal of a subscription."""
          self.until = days
  //- native/ring.h
  int ring_bell(int times);
  //- native/ring.c
  #include "ring.h"
  int ring_bell(int times) { return times; }
  //- legacy.pl
  sub sendInvoiceReminder {}
  //- .env
  INVOICE_REMINDER_KEY=hunter2
`);
const shop = makeProject(shopFiles);

describe("symbol mode", () => {
  const named = (query: string, filters = {}) => found(shop, { query, mode: "symbol", ...filters });

  test("the canonical definition comes first, then other spellings and longer names", async () => {
    expect(await named("retryUpload")).toEqual([
      "src/upload.ts:retryUpload",
      "src/upload.ts:Uploader.retryUpload",
      "a/upload.test.ts:retryUpload",
      "billing/plans.py:retry_upload",
      "src/upload.ts:retryUploadLater",
    ]);
  });

  test.each([
    "getUser",
    "get_user_by_id",
    "GET-USER",
    "gUBI",
    "user id",
    "ById",
    "getUsrById",
    "getUesrById",
    "uploader.getuser",
    "FastUploader.getUserById",
    "upload.ts:getUser",
  ])("%s finds getUserById", async (query) =>
    expect((await named(query))[0]).toBe("src/upload.ts:Uploader.getUserById"),
  );

  test("a prototype and its body are one symbol, with its signature", async () => {
    expect((await search(shop, { query: "ring_bell" })).answer).toMatchObject({
      total: 1,
      results: [{ file: "native/ring.c", line: 2, kind: "function", signature: "int ring_bell(int times)" }],
    });
  });

  test("kind, language and path narrow it", async () => {
    expect(await named("retryUpload", { kind: "Method" })).toEqual(["src/upload.ts:Uploader.retryUpload"]);
    expect(await named("retryUpload", { lang: "py" })).toEqual(["billing/plans.py:retry_upload"]);
    expect(await named("retryUpload", { path: "a" })).toEqual(["a/upload.test.ts:retryUpload"]);
    expect(await named("retryUpload", { path: "*.py" })).toEqual(["billing/plans.py:retry_upload"]);
    expect(await named("retryUpload", { directory: "billing" })).toEqual(["billing/plans.py:retry_upload"]);
    await expect(named("x", { kind: "klass" })).rejects.toThrow(/no kind "klass"/);
    await expect(named("x", { lang: "klingon" })).rejects.toThrow(/"klingon"/);
  });

  test("several queries are answered in order, and an unknown one is said to be so", async () => {
    const { text } = await search(shop, { query: ["Account", "zebra", "ring_bell"], mode: "symbol" });
    expect(text).toMatch(/^# Account\nbilling\/plans.py:3-6 class Account\n[^]*# ring_bell\n[^]*"zebra" not found/);
  });

  test("a name that may be in a language that we do not parse is not said to be absent", async () => {
    const { text } = await search(shop, { query: "sendInvoiceReminder", mode: "symbol" });
    expect(text).toMatch(/not found.*mode=concept/s);
  });

  test("pages join up, within the budget", async () => {
    const pages = await Promise.all([0, 20, 40].map((offset) => named("retry", { offset, limit: 20 })));
    expect(pages.flat()).toEqual(await named("retry", { limit: 100 }));
    const { text } = await search(shop, { query: "retry", mode: "symbol", limit: 100, maxTokens: 200 });
    expect(text).toMatch(/Showing 1-\d+ of 45; continue with offset=\d+/);
    expect(estimateTokens(text)).toBeLessThanOrEqual(200);
  });
});

describe("concept mode", () => {
  test("a function comes before its test and before incidental mentions", async () => {
    const hits = await found(shop, { query: "retry upload", lang: "typescript" });
    expect(hits[0]).toBe("src/upload.ts:retryUpload");
    expect(hits).toEqual(expect.arrayContaining(["a/upload.test.ts:retryUpload", "src/tables.ts"]));
  });

  test("a hit names its symbol, shows the lines that match, and says what the ranking lacked", async () => {
    const { text } = await search(shop, { query: "where is subscription renewal handled" });
    expect(text.replace(/:[0-9a-f]{3}\|/g, "|").split("\n")).toEqual([
      "billing/plans.py:4-6 method Account.extend",
      "4|    def extend(self, days):",
      '5|        """Handles the renewal of a subscription."""',
      "Ranked without embeddings, which are switched off.",
    ]);
  });

  test("a kind narrows prose too, and common words alone are not said to be absent", async () => {
    expect(await found(shop, { query: "retry an upload", kind: "method" })).toEqual([
      "src/upload.ts:Uploader.retryUpload",
    ]);
    expect((await search(shop, { query: "for the" })).text).toMatch(/not indexed/);
  });

  test("other text is searched, but no file of secrets", async () => {
    expect(await found(shop, { query: "invoice reminder" })).toEqual(["legacy.pl"]);
    expect(await found(shop, { query: "sendInvoiceReminder", lang: "pl" })).toEqual(["legacy.pl"]);
  });

  test("of two equal definitions, the one that more files call comes first", async () => {
    const definition = (name: string) => `def ${name}():\n    """Computes the postage."""\n`;
    const callers = [1, 2, 3].map((n) => [`use${n}.py`, "from z import second\nsecond()\n"]);
    const root = makeProject({
      "a.py": definition("first"),
      "z.py": definition("second"),
      ...Object.fromEntries(callers),
    });
    expect(await found(root, { query: "compute postage" })).toEqual(["z.py:second", "a.py:first"]);
  });

  test("what was not read is named, and no hit is said to be none", async () => {
    const root = makeProject({
      "big.txt": "word\n".repeat(200_000),
      "one.js": "a;".repeat(9000),
      "a.png": Buffer.alloc(600_000),
    });
    expect(
      (await search(root, { query: "some word" })).answer.notes.filter((note) => !/embeddings/.test(note)),
    ).toEqual(['Nothing matches "some word".', "Skipped (too large): big.txt", "Skipped (minified): one.js"]);
    await expect(search(root, { query: " " })).rejects.toThrow(/empty/);
  });

  test("when time runs out the answer says so, and the next one goes on", async () => {
    const [root, engine] = [makeProject(shopFiles), new Engine()];
    expect((await search(root, { query: "invoice reminder", timeout: 0 }, engine)).text).toMatch(/Time ran out/);
    expect((await search(root, { query: "invoice reminder" }, engine)).text).toMatch(/^legacy.pl/);
  });
});

test("repositories below the working directory are searched, also if the one around them ignores them", async () => {
  const renew = "def renew_subscription(): pass\n";
  const root = makeRepository({ ".gitignore": "web/\n", "own.py": renew });
  writeFiles(root, { "api/a.py": renew, "web/w.py": renew });
  for (const name of ["api", "web"]) git(join(root, name), "init");
  const files = async (args: object) => (await found(root, args)).map((hit) => hit.split(":")[0]).sort();
  for (const query of ["subscription renewal", "renew_subscription"]) {
    expect(await files({ query })).toEqual(["api/a.py", "own.py", "web/w.py"]);
    expect(await files({ query, repo: "web" })).toEqual(["web/w.py"]);
    expect(await files({ query, repo: "API" })).toEqual(["api/a.py"]);
  }
  await expect(files({ query: "renew", repo: "app" })).rejects.toThrow(/only api, web/);
});

describe("the search data", () => {
  const cached = (root: string) => readdirSync(cacheFolderOf(root)).filter((name) => name.endsWith(".search"));

  test("is made only by a search, and made again if it is damaged", async () => {
    const root = makeProject(shopFiles);
    await settle();
    await runTool("index", {}, root);
    expect(cached(root)).toEqual([]);
    const hits = await found(root, { query: "retry upload" });
    const flipByte = (file: string) =>
      writeFileSync(
        file,
        readFileSync(file).map((byte, at) => (at === 900 ? ~byte : byte)),
      );
    for (const damage of [(file: string) => truncateSync(file, 100), flipByte]) {
      const [before] = cached(root);
      damage(join(cacheFolderOf(root), before));
      expect(await found(root, { query: "retry upload" })).toEqual(hits);
      expect(cached(root)).toEqual([expect.not.stringContaining(before)]);
    }
  });

  test("gives the answers of a fresh build after any changes", async () => {
    const { below, pick } = seededRandom(6);
    const words = ["renew", "cache", "parse", "order", "token", "queue"];
    const name = () => `${pick(words)}_${pick(words)}`;
    const content = () =>
      Array.from({ length: 1 + below(3) }, () => `def ${name()}():\n    ${name()}()  # ${pick(words)}\n`).join("");
    const path = () => `${pick(words)}${below(3)}.${pick(["py", "py", "md"])}`;
    const [root, engine] = [makeProject(), new Engine()];
    const files: Record<string, string> = {};
    const ask = async (folder: string, query: string[], engine?: Engine) => {
      const { results, total } = (await search(folder, { query, limit: 30 }, engine)).answer;
      return JSON.stringify({ results, total }).replace(/:[0-9a-f]{3}\|/g, "|");
    };
    for (let step = 0; step < 30; step++) {
      const [target, other] = [path(), pick(Object.keys(files).concat(path()))];
      if (other in files && other !== target && below(3) === 0) {
        if (below(2)) rmSync(join(root, other));
        else {
          renameSync(join(root, other), join(root, target));
          files[target] = files[other];
        }
        delete files[other];
      } else writeFiles(root, { [target]: (files[target] = content()) });
      if (below(3) > 0) await settle();
      const query = [`${pick(words)} ${pick(words)}`, name()];
      expect(await ask(root, query, step % 7 === 6 ? undefined : engine)).toBe(await ask(makeProject(files), query));
    }
    expect(cached(root).length).toBeLessThan(12);
  });
});

test("in Pi, a hit's anchor can be edited at once, and the next search sees the edit", async () => {
  const cwd = makeProject(shopFiles);
  const ask = (query: string) => ({ calls: [["search_codebase", { query }]] });
  const anchor = /5:[0-9a-f]{3}/.exec(
    (await search(makeProject(shopFiles), { query: "subscription renewal" })).text,
  )[0];
  const edit = {
    path: "billing/plans.py",
    edits: [{ set_line: { anchor, new_text: "        # Prolongs a membership." } }],
  };
  const { steps } = await runInPi(
    [ask("subscription renewal"), { calls: [["edit", edit]] }, ask("prolong memberships")],
    { cwd },
  );
  const [before, , after] = steps.map(({ results }) => results[0]);
  expect(before.text).toContain(anchor);
  expect(after.structured.results).toMatchObject([{ file: "billing/plans.py", name: "Account.extend" }]);
});

test("the command prints rows as JSON", () => {
  const { status, stdout } = canopy(["search", "subscription renewal", "--mode", "concept", "--root", shop, "--json"]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout).results).toMatchObject([{ file: "billing/plans.py", line: 4, name: "Account.extend" }]);
});
