import { Kysely, type Migration, Migrator, PostgresDialect, type RawBuilder, sql } from "kysely";
import pg from "pg";
import { UserError, causeOf } from "../../../errors.ts";
import { MIGRATIONS } from "./migrations.ts";

/** The pool, or one transaction. */
export type Database = Kysely<unknown>;

const CONNECTIONS = 10;
const LAYOUT_LOCK = 0x63616e6f;

export const rowsOf = async <Row>(db: Database, query: RawBuilder<Row>) => (await query.execute(db)).rows;

export const transact = <Value>(db: Database, work: (transaction: Database) => Promise<Value>) =>
  db.transaction().execute(work);

/** Until the transaction ends, no other server adds a partition or an index. */
export const lockLayout = (transaction: Database) =>
  sql`select pg_advisory_xact_lock(${LAYOUT_LOCK})`.execute(transaction);

export function connect(connectionString: string): Database {
  const options = { max: CONNECTIONS, connectionTimeoutMillis: 10_000, keepAlive: true, application_name: "canopy" };
  const pool = new pg.Pool({ connectionString, ...options });
  // A lost connection fails the query that uses it, and is replaced. Unheard, these events would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  return new Kysely({ dialect: new PostgresDialect({ pool }) });
}

/** Applies the steps that the database lacks, all or none, and gives their names. Servers may start side by side. */
export async function migrate(db: Database, steps = MIGRATIONS): Promise<string[]> {
  const migrations = Object.entries(steps).map(([name, statements]): [string, Migration] => [
    name,
    { up: async (transaction) => void (await sql.raw(statements).execute(transaction)) },
  ]);
  const migrator = new Migrator({
    db,
    provider: { getMigrations: () => Promise.resolve(Object.fromEntries(migrations)) },
    migrationTableSchema: "canopy",
    migrationTableName: "migrations",
    migrationLockTableName: "migrations_lock",
  });
  const { error, results = [] } = await migrator.migrateToLatest();
  if (!error) return results.map(({ migrationName }) => migrationName);
  const cause = causeOf(error instanceof AggregateError ? error.errors[0] : error);
  const unknownStep = /executed migration (\S+) is missing/.exec(cause)?.[1];
  if (unknownStep) throw new UserError(`A newer canopy has migrated this database (${unknownStep}). Upgrade canopy.`);
  const hint = /vector|halfvec/.test(cause) ? " It needs pgvector 0.8 or later: CREATE EXTENSION vector." : "";
  throw new UserError(`Cannot prepare the database: ${cause}.${hint}`);
}

/** The stored value, which is `proposal` only for the first server to ask. */
export async function agreeOn(db: Database, name: string, proposal: string): Promise<string> {
  const query = sql<{ value: string }>`
    insert into canopy.settings values (${name}, ${proposal})
    on conflict (name) do update set value = settings.value returning value`;
  return (await rowsOf(db, query))[0]!.value;
}
