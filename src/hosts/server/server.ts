import type { FastifyBaseLogger } from "fastify";
import { setTimeout as delay } from "node:timers/promises";
import { UserError, causeOf } from "../../errors.ts";
import { isLoopback } from "../../search/team/conventions.ts";
import { createApp } from "./app.ts";
import { type Environment, providersIn, secureUrl } from "./login/providers.ts";
import type { Model } from "./model.ts";
import { type Database, connect, migrate } from "./store/database.ts";
import { Sessions } from "./store/sessions.ts";
import { adoptModel, embedSomeStored } from "./store/vectors.ts";

export interface ServerOptions {
  host: string;
  port: number;
  environment: Environment;
  /** Called once the rest is known to be in order, since it may download. */
  loadModel(): Promise<Model | undefined>;
}

const BACKFILL_PAUSE_MS = 60_000;

export function databaseIn({ CANOPY_DATABASE_URL: url }: Environment): Database {
  if (url?.trim()) return connect(url.trim());
  throw new UserError("Set CANOPY_DATABASE_URL, such as postgres://canopy:password@localhost/canopy.");
}

function settingsIn(environment: Environment, host: string) {
  const { CANOPY_PUBLIC_URL: address, CANOPY_LOGIN_DAYS: days, CANOPY_LOG_LEVEL: level } = environment;
  const providers = providersIn(environment);
  if (providers.size > 0 && !address && !isLoopback(host))
    throw new UserError("Browser login needs CANOPY_PUBLIC_URL, the https:// address at which users reach the server.");
  const loginDays = Number(days || 7);
  if (!(loginDays > 0 && loginDays <= 3650))
    throw new UserError(`CANOPY_LOGIN_DAYS must be a number of days, not ${days}.`);
  const logLevel = level?.toLowerCase() || "info";
  if (!["info", "error", "silent"].includes(logLevel))
    throw new UserError("CANOPY_LOG_LEVEL must be info, error or silent.");
  const publicUrl = address ? secureUrl("CANOPY_PUBLIC_URL", address).href.replace(/\/+$/, "") : undefined;
  return { providers, publicUrl, loginDays, logLevel };
}

/** Chunks lack vectors after a change of model, or if a server without one stored them. */
async function keepEmbedding(db: Database, model: Model, log: FastifyBaseLogger, signal: AbortSignal) {
  while (!signal.aborted) {
    const hasMore = await embedSomeStored(db, model).catch((error) => log.error(`Cannot embed: ${causeOf(error)}`));
    if (!hasMore) await delay(BACKFILL_PAUSE_MS, undefined, { signal }).catch(() => {});
  }
}

/** Migrates the database and listens. `close` lets running requests finish. */
export async function startServer(options: ServerOptions) {
  const { host, port, environment } = options;
  const settings = settingsIn(environment, host);
  const db = databaseIn(environment);
  try {
    await migrate(db);
    const model = await options.loadModel();
    if (model) await adoptModel(db, model);
    const app = await createApp({ ...settings, db, model, sessions: await Sessions.open(db) });
    const url = await app.listen({ host, port }).catch((error) => {
      throw new UserError(`Cannot listen on port ${port} of ${host}: ${causeOf(error)}.`);
    });
    const stop = new AbortController();
    const embedding = model && keepEmbedding(db, model, app.log, stop.signal);
    const close = async () => {
      stop.abort();
      await Promise.all([app.close(), embedding]);
      await db.destroy();
    };
    return { url, model: model?.name, logins: [...settings.providers.keys()], close };
  } catch (error) {
    await db.destroy();
    throw error;
  }
}
