// The HTTP routes. Nothing outlives a request but what is in the database, so any number of servers can share one.
import swagger from "@fastify/swagger";
import fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from "fastify";
import { sql } from "kysely";
import * as Type from "typebox";
import {
  IndexReply,
  IndexRequest,
  SearchReply,
  SearchRequest,
  SyncReply,
  SyncRequest,
} from "../../search/team/contract.ts";
import { MAX_REQUEST_BYTES } from "../../search/team/conventions.ts";
import { type LoginOptions, loginRoutes } from "./login/routes.ts";
import type { Model } from "./model.ts";
import { Refusal, refusals } from "./refusal.ts";
import type { Database } from "./store/database.ts";
import { replaceFiles, syncFiles } from "./store/files.ts";
import { search } from "./store/search.ts";
import { prepareFiles } from "./upload.ts";

export interface AppOptions extends LoginOptions {
  db: Database;
  /** Without one, searches go by words alone. */
  model?: Model;
  logLevel: string;
}

declare module "fastify" {
  interface FastifyRequest {
    /** From the token, and from nothing else that a client sends. */
    organisationId: number;
  }
}

const MAX_SEARCH_BYTES = 64 * 1024;
const RETRY_AFTER_SECONDS = 2;
const POSTGRES_LIMIT_EXCEEDED = "54000";

function answerFailure(error: FastifyError, request: FastifyRequest, reply: FastifyReply) {
  const refuse = (status: number, message: string) => reply.code(status).send({ message });
  if (error.statusCode === 401) reply.header("www-authenticate", "Bearer");
  if (error.statusCode === 413)
    return refuse(413, `The request has more than ${request.routeOptions.bodyLimit} bytes.`);
  if (error.statusCode === 415) return refuse(415, "The request must be application/json.");
  if (error.statusCode) return refuse(error.statusCode, error.message);
  if (error.code === POSTGRES_LIMIT_EXCEEDED) return refuse(400, "A name or a chunk is too long to be indexed.");
  // The database's message may quote stored code, so only the operator gets it.
  request.log.error({ cause: error.message, code: error.code }, "request failed");
  reply.header("retry-after", RETRY_AFTER_SECONDS);
  return refuse(503, "The server could not complete the request. Its log has the cause.");
}

function dataRoutes(app: FastifyInstance, { db, sessions, model }: AppOptions): void {
  app.decorateRequest("organisationId", 0);
  // This hook runs before the body is read.
  app.addHook("onRequest", async (request) => {
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    const session = token && (await sessions.authenticate(token));
    if (!session) throw new Refusal(401, token ? "The token is invalid, expired or revoked." : "A token is required.");
    request.organisationId = session.organisationId;
  });
  const route = (summary: string, body: object, reply: object) => ({
    schema: { summary, security: [{ token: [] }], body, response: { 200: reply, ...refusals } },
  });

  app.post<{ Body: SyncRequest }>(
    "/sync",
    route("List a repository's files, and learn which to upload", SyncRequest, SyncReply),
    ({ organisationId, body }) => syncFiles(db, organisationId, body),
  );
  app.post<{ Body: IndexRequest }>(
    "/index",
    route("Replace or remove files, in one transaction", IndexRequest, IndexReply),
    async ({ organisationId, body: { chunks, remove = [] } }) => {
      const files = await prepareFiles(chunks, model);
      await replaceFiles(db, organisationId, { files, remove, modelId: model?.id });
      return { indexed: files.reduce((sum, file) => sum + file.chunks.length, 0) };
    },
  );
  app.post<{ Body: SearchRequest }>(
    "/search",
    { ...route("Search the organisation's code", SearchRequest, SearchReply), bodyLimit: MAX_SEARCH_BYTES },
    async ({ organisationId, body }) => ({ results: await search(db, organisationId, body, model) }),
  );
}

export async function createApp(options: AppOptions): Promise<FastifyInstance> {
  // A query can hold a login's code.
  const req = ({ method, url, ip }: FastifyRequest) => ({ method, url: url.split("?")[0], remoteAddress: ip });
  const app = fastify({
    bodyLimit: MAX_REQUEST_BYTES,
    requestTimeout: 120_000,
    ajv: { customOptions: { coerceTypes: false } },
    logger: { level: options.logLevel, stream: process.stderr, serializers: { req } },
  });
  app.removeContentTypeParser("text/plain");
  app.setErrorHandler(answerFailure);
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "canopy serve", description: "The pi-codebase-index contract.", version: "1.0.0" },
      components: { securitySchemes: { token: { type: "http", scheme: "bearer", bearerFormat: "JWT" } } },
    },
  });

  const Health = Type.Object({ ok: Type.Boolean() });
  const health = { summary: "Whether the database answers", response: { 200: Health, 503: Health } };
  app.get("/health", { schema: health, logLevel: "silent" }, (_request, reply) =>
    sql`select`.execute(options.db).then(
      () => ({ ok: true }),
      () => reply.code(503).send({ ok: false }),
    ),
  );
  app.get("/openapi.json", { schema: { hide: true } }, () => app.swagger());
  await app.register((scope) => loginRoutes(scope, options));
  await app.register((scope) => Promise.resolve(dataRoutes(scope, options)), { prefix: "/codebase-index" });
  return app;
}
