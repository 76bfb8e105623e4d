import { afterEach, expect, test } from "@jest/globals";
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { BroadcastChannel } from "node:worker_threads";
import { PROGRESS_CHANNEL } from "../../src/search/embedding/background.ts";
import { embedWorkspace } from "../../src/search/embedding/embed-workspace.ts";
import { folderOfModel, loadEmbedder } from "../../src/search/embedding/embedder.ts";
import { VectorStore } from "../../src/search/embedding/vector-store.ts";
import { Engine } from "../../src/tools/framework/engine.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { runTool } from "../support/canopy.ts";
import { makeProject, writeFiles } from "../support/project.ts";
import { makeTinyModel, tinyModelFiles } from "../support/tiny-model.ts";

const synonyms = [["renew", "prolong", "subscription", "membership"], ["parse", "decode"], ["def"]];
const files = { "a.py": "def prolong_membership(): pass\n", "b.py": "def decode(): pass\n" };
const query = "renew subscription";

const endings = [];
afterEach(() => Promise.all(endings.splice(0).map((end) => end())));

function use(model: string, env = {}) {
  Object.assign(process.env, {
    CANOPY_EMBEDDING_MODEL: model,
    PI_OFFLINE: "",
    HF_HUB_OFFLINE: "",
    HF_TOKEN: "",
    ...env,
  });
}

function searcher(root: string) {
  const engine = new Engine();
  endings.push(() => engine.close());
  return async (args = { query }) => (await runTool("search_codebase", args, root, engine)).answer;
}

/** A hub on this machine that has one model. Its replies wait for `gate`. */
async function serveHub(model: string, content: Record<string, string | Buffer>, gate?: Promise<unknown>) {
  const requests = [];
  const server = createServer(async ({ url, headers }, reply) => {
    requests.push(url);
    await gate;
    if (!url.startsWith(`/${model}/`)) return reply.writeHead(403).end("Not allowed");
    const body = content[url.split("/resolve/main/")[1]];
    if (!body) reply.writeHead(404, { "X-Error-Code": "EntryNotFound" }).end();
    else if (headers.range) reply.writeHead(206, { "Content-Range": `bytes 0-0/${body.length}` }).end("x");
    else reply.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  endings.push(() => server.close().closeAllConnections());
  return { requests, env: { HF_ENDPOINT: `http://127.0.0.1:${server.address().port}` } };
}

async function eventually(ask, isDone) {
  for (;;) {
    const answer = await ask();
    if (isDone(answer)) return answer;
    await delay(200);
  }
}

test("a static model gives unit vectors, and none for words that it does not know", async () => {
  const embedder = await loadEmbedder({ model: makeTinyModel(synonyms) });
  const vectors = await embedder.embed(["Renew xyzzy", "parse decode", "xyzzy"]);
  expect(vectors.map((vector) => [...vector])).toEqual([
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 0],
  ]);
});

test("a model that cannot be used is refused with the cause", async () => {
  const model = tinyModelFiles(synonyms);
  const cut = makeProject({ ...model, "model.safetensors": model["model.safetensors"].subarray(0, -4) });
  await expect(loadEmbedder({ model: cut })).rejects.toThrow(/cut short/);
  await expect(loadEmbedder({ model: makeProject() })).rejects.toThrow(/holds no weights/);
  use("./nowhere");
  expect((await searcher(makeProject(files))()).notes).toContainEqual(
    expect.stringMatching(/without embeddings.*no such folder/),
  );
});

test("embeddings find code that has none of the query's words, and only what changes is embedded again", async () => {
  use(makeTinyModel(synonyms));
  const root = makeProject(files);
  const search = searcher(root);
  expect(await embedWorkspace(new Workspace(root), {})).toMatchObject({ chunks: 2, embedded: 2 });
  expect(await search()).toMatchObject({ results: [{ name: "prolong_membership" }], notes: [] });

  writeFiles(root, { "b.py": "def renew_subscription(): pass\ndef decode(): pass\n" });
  expect(await search()).toMatchObject({
    results: [{ name: "renew_subscription" }, { name: "prolong_membership" }],
    notes: [expect.stringMatching(/without embeddings for 1 of the chunks/)],
  });
  expect(await embedWorkspace(new Workspace(root), {})).toMatchObject({ chunks: 3, embedded: 1 });
});

test("a running engine answers at once, and downloads and embeds in the background with progress", async () => {
  const gate = Promise.withResolvers();
  const hub = await serveHub("team/tiny", tinyModelFiles(synonyms), gate.promise);
  use("team/tiny", hub.env);
  const channel = new BroadcastChannel(PROGRESS_CHANNEL);
  endings.push(() => channel.close());
  const heard = [];
  channel.onmessage = ({ data }) => heard.push(data);
  const search = searcher(makeProject(files));

  const waiting = await eventually(search, () => hub.requests.length > 0);
  expect(waiting).toMatchObject({
    results: [],
    notes: expect.arrayContaining([expect.stringMatching(/without embeddings/)]),
  });
  gate.resolve();
  expect((await eventually(search, ({ notes }) => notes.length === 0)).results).toMatchObject([{ file: "a.py" }]);
  expect(heard[0]).toMatch(/^Downloading team\/tiny/);
});

test("a download that is refused is told in the answers, and not tried again at once", async () => {
  const hub = await serveHub("team/tiny", {});
  use("team/refused", hub.env);
  const search = searcher(makeProject(files));
  await eventually(search, ({ notes }) =>
    notes.some((note) => note.includes("Cannot load the embedding model team/refused")),
  );
  await search();
  await delay(600);
  expect(hub.requests).toHaveLength(1);
});

test("a downloaded model that is damaged is fetched again", async () => {
  const hub = await serveHub("team/damaged", tinyModelFiles(synonyms));
  use("team/damaged", hub.env);
  await loadEmbedder();
  writeFiles(folderOfModel("team/damaged"), { "model.safetensors": "junk" });
  await expect(loadEmbedder()).rejects.toThrow(/Cannot load/);
  expect((await loadEmbedder()).dimensions).toBe(3);
});

test("offline, nothing is asked of the hub", async () => {
  const hub = await serveHub("team/absent", tinyModelFiles(synonyms));
  use("team/absent", { ...hub.env, PI_OFFLINE: "1" });
  expect((await searcher(makeProject(files))()).notes).toContainEqual(expect.stringMatching(/offline/));
  await expect(loadEmbedder()).rejects.toThrow(/PI_OFFLINE/);
  expect(hub.requests).toEqual([]);
});

test("merging blocks keeps the live vectors and drops the many that are dead", () => {
  const [root, embedder] = [makeProject(), { id: "test", dimensions: 2 }];
  const store = new VectorStore(root, embedder);
  for (let key = 0; key < 10; key++) store.add(new Map([[key, Float32Array.of(Math.cos(key), Math.sin(key))]]));
  store.compact(new Set([1, 7]));
  const reopened = new VectorStore(root, embedder);
  reopened.discover();
  const columns = { contentKeys: [7, 1, 2], chunkFiles: [0, 0, 0] };
  const [cosines] = reopened.similarities([{ shard: { columns }, isLive: [1] }], Float32Array.of(1, 0));
  expect([...cosines]).toEqual([expect.closeTo(Math.cos(7), 1), expect.closeTo(Math.cos(1), 1), NaN]);
});
