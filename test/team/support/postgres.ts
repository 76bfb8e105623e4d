import { afterAll, describe } from "@jest/globals";
import { randomUUID } from "node:crypto";
import pg from "pg";
import { startCanopy } from "./processes.ts";

const cluster = process.env.CANOPY_TEST_DATABASE_URL;
const databases = [];

export async function query(connectionString: string, text: string) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return client
    .query(text)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}

afterAll(async () => {
  for (const name of databases) await query(cluster, `drop database if exists ${name} with (force)`);
});

export function describeWithPostgres(subject: string, tests) {
  if (cluster) return describe(subject, tests);
  process.stderr.write(
    `Left out, as CANOPY_TEST_DATABASE_URL is not set: ${subject}. See docs/team-search.md#tests.\n`,
  );
  describe.skip(subject, tests);
}

/** The address of an empty database. */
export async function newDatabase() {
  const name = `canopy_test_${randomUUID().replaceAll("-", "")}`;
  databases.push(name);
  await query(cluster, `create database ${name}`);
  return Object.assign(new URL(cluster), { pathname: name }).href;
}

export const admin = (database: string, ...args: string[]) =>
  startCanopy(["admin", ...args], { CANOPY_DATABASE_URL: database }).ended;

export const issueToken = async (database: string, org: string, user = "ci") =>
  (await admin(database, "token", "--org", org, "--user", user)).stdout.trim();

export async function serve(database: string, env = {}) {
  const settings = { CANOPY_DATABASE_URL: database, CANOPY_EMBEDDING_MODEL: "off", ...env };
  const process = startCanopy(["serve", "--port", "0"], settings);
  const url = await process.printed(/(?<=Listening on )\S+/);
  const post = async (route: string, token: string, request: object | string, type = "application/json") => {
    const body = typeof request === "string" ? request : JSON.stringify(request);
    const headers = { "content-type": type, ...(token && { authorization: `Bearer ${token}` }) };
    const response = await fetch(new URL(route, `${url}/codebase-index/`), { method: "POST", headers, body });
    return { status: response.status, ...JSON.parse(await response.text()) };
  };
  return { ...process, url, post };
}
