// Measures two `canopy serve` processes on one database: how fast they index real code, and then how fast they search.
//
//   scripts/with-postgres BIN node bench/team-server.mjs [--chunks 200000] [--queries 500] [--source FOLDER]
//
// The code is that of node_modules unless --source names other. CANOPY_EMBEDDING_MODEL chooses the model, as for any server.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import pg from "pg";
import { languageOfPath } from "../src/languages/catalog.ts";
import { packageRoot } from "../src/package-root.ts";
import { definedName } from "../src/search/team/conventions.ts";
import { ShareableFiles } from "../src/search/team/shareable.ts";
import { wireChunks } from "../src/search/team/wire-chunks.ts";
import { wordsOf } from "../src/search/terms.ts";
import { seededRandom } from "../test/support/random.ts";

const CHUNKS_PER_REPOSITORY = 5000;
const CHUNKS_PER_REQUEST = 128;
const UPLOADERS = 4;
const WARM_UP_QUERIES = 40;

const { values: options } = parseArgs({
  options: {
    chunks: { type: "string", default: "200000" },
    queries: { type: "string", default: "500" },
    source: { type: "string", default: join(packageRoot, "node_modules") },
  },
});
const [chunkCount, queryCount] = [options.chunks, options.queries].map(Number);
const cluster = process.env.CANOPY_TEST_DATABASE_URL;
if (!cluster) throw new Error("Run this under scripts/with-postgres, or set CANOPY_TEST_DATABASE_URL.");
if (!(chunkCount >= 100 && queryCount >= 1)) throw new Error("--chunks must be 100 or more, and --queries 1 or more.");

/** The requests of each repository, as the client would cut them. No two files are the same. */
function collectUploads() {
  const files = new ShareableFiles(options.source);
  const paths = readdirSync(options.source, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && languageOfPath(entry.name))
    .map((entry) => relative(options.source, join(entry.parentPath, entry.name)));
  const repositories = [];
  const seen = new Set();
  const perRepository = Math.min(CHUNKS_PER_REPOSITORY, chunkCount / UPLOADERS);
  let count = 0;
  for (const path of paths.sort()) {
    const file = files.read(path);
    if (!file || seen.has(file.hash)) continue;
    seen.add(file.hash);
    const number = Math.floor(count / perRepository);
    const chunks = wireChunks(`repository-${number}`, file).slice(0, Math.min(chunkCount - count, perRepository));
    const requests = (repositories[number] ??= [[]]);
    if (requests.at(-1).length >= CHUNKS_PER_REQUEST) requests.push([]);
    requests.at(-1).push(...chunks);
    if ((count += chunks.length) === chunkCount) return repositories;
  }
  throw new Error(`${options.source} has only ${count} chunks. Name more code with --source.`);
}

/** Each aims at one chunk: by its name, by some of its words, or by those within its repository. */
function makeQueries(chunks, count) {
  const { pick } = seededRandom(1);
  const named = chunks.filter(definedName);
  return Array.from({ length: count }, (_, index) => {
    const target = pick(named);
    const words = wordsOf(target.content.slice(0, 1000));
    const prose = [...wordsOf(definedName(target)).slice(-2), pick(words), pick(words), pick(words)].join(" ");
    const query = index % 3 === 0 ? definedName(target) : prose;
    return { target, request: { query, repo: index % 3 === 2 ? target.repo : undefined } };
  });
}

/** Each of `workers` takes the next item as soon as it is free. */
function inParallel(workers, items, work) {
  const queue = items.values();
  const run = async (_, worker) => {
    for (const item of queue) await work(item, worker);
  };
  return Promise.all(Array.from({ length: workers }, run));
}

async function sql(connectionString, text) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

const uploads = collectUploads();
const database = `canopy_bench_${process.pid}`;
const url = Object.assign(new URL(cluster), { pathname: database }).href;
const env = { ...process.env, CANOPY_DATABASE_URL: url, CANOPY_LOG_LEVEL: "error" };
const canopy = join(packageRoot, "dist/cli.js");
const children = [];

async function startServer() {
  const child = spawn(process.execPath, [canopy, "serve", "--port", "0", "--json"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  children.push({ child, ended: once(child, "exit") });
  for await (const line of child.stdout) return JSON.parse(line);
  throw new Error("The server did not start.");
}

await sql(cluster, `create database ${database}`);
try {
  const servers = [await startServer(), await startServer()];
  const token = execFileSync(process.execPath, [canopy, "admin", "token", "--org", "bench", "--user", "bench"], {
    env,
  });
  const headers = { authorization: `Bearer ${token.toString().trim()}`, "content-type": "application/json" };
  const post = async (server, route, request) => {
    const body = JSON.stringify(request);
    const response = await fetch(`${servers[server % 2].url}/codebase-index/${route}`, {
      method: "POST",
      headers,
      body,
    });
    if (!response.ok) throw new Error(`${route} answered ${response.status}: ${await response.text()}`);
    return response.json();
  };
  console.log(
    `${cpus().length} cores (${cpus()[0].model}) for PostgreSQL and two servers; model: ${servers[0].model ?? "none"}`,
  );

  const start = performance.now();
  let indexed = 0;
  await inParallel(UPLOADERS, uploads, async (requests, uploader) => {
    for (const chunks of requests) {
      const reply = await post(uploader, "index", { chunks });
      indexed += reply.indexed;
    }
    console.error(`  ${indexed} chunks after ${Math.round((performance.now() - start) / 1000)} s`);
  });
  const seconds = (performance.now() - start) / 1000;
  // Autovacuum would do this within a minute.
  await sql(url, "vacuum analyze");
  const [{ size }] = await sql(url, "select pg_size_pretty(pg_database_size(current_database())) as size");
  console.log(
    `Indexed ${indexed} chunks in ${seconds.toFixed(1)} s: ${Math.round(indexed / seconds)} a second; ${size}`,
  );

  const queries = makeQueries(uploads.flat(2), WARM_UP_QUERIES + 2 * queryCount);
  await inParallel(2, queries.splice(0, WARM_UP_QUERIES), ({ request }, client) => post(client, "search", request));
  for (const clients of [1, 4]) {
    const times = [];
    let [sent, found] = [0, 0];
    await inParallel(clients, queries.splice(0, queryCount), async ({ request, target }) => {
      const asked = performance.now();
      const { results } = await post(sent++, "search", request);
      times.push(performance.now() - asked);
      if (results.some((result) => definedName(result) === definedName(target))) found++;
    });
    times.sort((a, b) => a - b);
    const percentiles = [50, 95, 99].map(
      (p) => `p${p} ${times[Math.ceil((p * times.length) / 100) - 1].toFixed(0)} ms`,
    );
    console.log(
      `Search, ${clients} at a time: ${percentiles.join(", ")}; target's name in the top 10: ${found} of ${queryCount}`,
    );
  }
} finally {
  for (const { child } of children) child.kill();
  await Promise.all(children.map(({ ended }) => ended));
  await sql(cluster, `drop database ${database} with (force)`);
}
