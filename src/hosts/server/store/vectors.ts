// A database holds the vectors of one model, since those of two cannot be compared.
import { sql } from "kysely";
import { UserError } from "../../../errors.ts";
import type { Model, Passage } from "../model.ts";
import { type Database, agreeOn, lockLayout, rowsOf, transact } from "./database.ts";

const BACKFILL_BATCH = 200;

/** The column has no fixed length, so the index is on this expression, and a query must repeat it. */
export const indexedEmbedding = ({ dimensions }: Model) => sql.raw(`(embedding::halfvec(${dimensions}))`);

/** The first server with a model chooses it for the database. */
export function adoptModel(db: Database, model: Model): Promise<void> {
  return transact(db, async (transaction) => {
    await lockLayout(transaction);
    const outdated = sql`
      select from pg_extension where extname = 'vector' and string_to_array(extversion, '.')::integer[] < '{0,8}'`;
    if ((await rowsOf(transaction, outdated)).length > 0)
      throw new UserError(
        "The database needs pgvector 0.8 or later. Install it and run: ALTER EXTENSION vector UPDATE",
      );
    const chosen = await agreeOn(transaction, "model", model.id);
    const name = await agreeOn(transaction, "model name", model.name);
    if (chosen !== model.id) {
      throw new UserError(
        `The database holds vectors of ${name} (${chosen}), but this server loaded ${model.name} (${model.id}). ` +
          "Give it the same model, or change models with: canopy admin forget-model",
      );
    }
    // "If not exists" would wait for every writer first.
    if ((await rowsOf(transaction, sql`select where to_regclass('canopy.chunks_by_meaning') is null`)).length === 0)
      return;
    await sql`
      create index chunks_by_meaning on canopy.chunks
      using hnsw (${indexedEmbedding(model)} halfvec_cosine_ops)`.execute(transaction);
  });
}

/** If so, it stays so until the transaction ends. */
export async function isModelOfDatabase(transaction: Database, id: string | undefined): Promise<boolean> {
  const query = sql`select from canopy.settings where name = 'model' and value = ${id} for key share`;
  return id !== undefined && (await rowsOf(transaction, query)).length > 0;
}

/** Deletes all vectors and keeps the code. The next server to start embeds it again. */
export function forgetModel(db: Database): Promise<void> {
  const statements = `
    delete from canopy.settings where name in ('model', 'model name');
    drop index if exists canopy.chunks_by_meaning;
    update canopy.chunks set embedding = null where embedding is not null`;
  return transact(db, async (transaction) => {
    await lockLayout(transaction);
    await sql.raw(statements).execute(transaction);
  });
}

/** Embeds some chunks that were stored without a vector, and says whether more may be left. */
export function embedSomeStored(db: Database, model: Model): Promise<boolean> {
  return transact(db, async (transaction) => {
    if (!(await isModelOfDatabase(transaction, model.id))) return false;
    const query = sql<Passage & { organisation: number; id: string }>`
      select c.organisation_id as organisation, c.id, f.path, c.symbol, c.content
      from canopy.chunks c join canopy.files f on f.id = c.file_id
      where c.embedding is null limit ${BACKFILL_BATCH} for update of c skip locked`;
    const rows = await rowsOf(transaction, query);
    await sql`
      update canopy.chunks c set embedding = made.embedding
      from unnest(
        ${rows.map(({ organisation }) => organisation)}::integer[], ${rows.map(({ id }) => id)}::bigint[],
        ${await model.embedPassages(rows)}::halfvec[]
      ) made(organisation, id, embedding)
      where c.organisation_id = made.organisation and c.id = made.id`.execute(transaction);
    return rows.length === BACKFILL_BATCH;
  });
}
