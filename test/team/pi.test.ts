import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/package-root.ts";
import { STALL_MS, runInPi } from "../support/pi.ts";
import { makeProject, makeRepository, writeFiles } from "../support/project.ts";
import { browse } from "./support/http.ts";
import { otherBackend } from "./support/other-backend.ts";
import { newUser, startNode, until } from "./support/processes.ts";

const files = { "plans.py": "def renew_plan():\n    pass\n", "door.py": "def ring():\n    pass\n" };
const remote = {
  repo: "billing",
  path: "cycle.go",
  symbol: "Renew",
  snippet: "func Renew() {}",
  lineStart: 7,
  score: 1,
};

/** Pi as an editor drives it, which shows what the terminal would. */
function startPi(env, cwd) {
  const command = join(packageRoot, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");
  const settings = { ...env, PI_OFFLINE: "1", PI_CODING_AGENT_DIR: makeProject() };
  const { child, output, ended } = startNode(
    [command, "--mode", "rpc", "--no-session", "-e", packageRoot],
    settings,
    cwd,
  );
  const records = () =>
    output.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  let commands = 0;
  return {
    widget: () =>
      records()
        .findLast(({ widgetKey }) => widgetKey === "canopy-team")
        ?.widgetLines?.join(),
    notice: () => records().findLast(({ method }) => method === "notify")?.message,
    async type(message) {
      const id = String(++commands);
      child.stdin.write(`${JSON.stringify({ id, type: "prompt", message })}\n`);
      await until(() => records().some((record) => record.id === id));
    },
    quit: () => (child.stdin.end(), ended),
  };
}

test("the commands log in, sync, search, hide the widget and log out", async () => {
  const [backend, cwd] = [await otherBackend(), makeRepository(files)];
  backend.results = [remote];
  const pi = startPi(newUser(backend.url), cwd);
  await until(() => pi.widget()?.includes("Not logged in"));
  expect(backend.requests).toEqual([]);

  const login = pi.type("/codebase-login");
  await browse((await until(() => /http\S+/.exec(pi.notice())))[0]);
  await login;
  expect(pi.widget()).toMatch(/^Team index: Synced .*uploaded: 2/);

  writeFiles(cwd, { "door.py": "def knock():\n    pass\n" });
  await pi.type("/codebase-hide");
  await pi.type("/codebase-reindex");
  expect([pi.widget(), pi.notice()]).toEqual([undefined, expect.stringContaining("uploaded: 1")]);
  await pi.type("/codebase-show");
  expect(pi.widget()).toContain("uploaded: 1");

  await pi.type("/codebase-search renew");
  expect(pi.notice()).toMatch(/plans\.py[^]*billing:cycle\.go[^]*func Renew/);
  await pi.type("/codebase-logout");
  await pi.type("/codebase-search renew");
  expect(pi.notice()).toMatch(/plans\.py[^]*Local results only.*Not logged in/);
  expect((await pi.quit()).status).toBe(0);
});

test("a sync that hangs from start-up delays neither an answer, nor Pi's thread, nor its exit", async () => {
  const backend = await otherBackend();
  backend.results = [remote];
  const [marker, cwd] = [makeProject(), makeRepository(files)];
  backend.intercept = ({ path }) =>
    path.endsWith("/index") && (writeFiles(marker, { hangs: "" }), new Promise(() => {}));
  const wait = { calls: [["bash", { command: `until [ -e "${marker}/hangs" ]; do sleep 0.05; done`, timeout: 30 }]] };
  const search = { calls: [["search_codebase", { query: "renew" }]] };
  const env = newUser(backend.url, { PI_CODEBASE_API_TOKEN: "good" });
  const { steps } = await runInPi([wait, search], { cwd, env });
  expect(backend.sentTo("/index")).toHaveLength(1);
  expect(steps[1].results[0].text).toMatch(/plans\.py[^]*billing:cycle\.go/);
  expect(steps[1].longestStallMs).toBeLessThan(STALL_MS);
});

test("what every user loads holds none of the server's or the client's libraries", () => {
  const holdsLibraries = (name) =>
    /FST_ERR|pg_advisory|afterStatusCodes/.test(readFileSync(join(packageRoot, "dist", name), "utf8"));
  const names = [
    "command.js",
    "companion.js",
    "engine.worker.js",
    "team-companion.js",
    "team-client.js",
    "team-server.js",
  ];
  expect(names.filter(holdsLibraries)).toEqual(["team-client.js", "team-server.js"]);
});
