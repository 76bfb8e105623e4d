import { sql } from "kysely";
import { UserError } from "../../../errors.ts";
import { type Database, lockLayout, rowsOf, transact } from "./database.ts";

/** Queries name it directly: given the whole table and a condition, the planner may scan all of the primary key. */
export const partitionOf = (organisationId: number) => `canopy.chunks_${organisationId}`;

/** Names are compared in lower case, as GitHub compares them. */
export function organisationName(written: string): string {
  const name = written.trim().toLowerCase();
  if (/^[\p{L}\p{N}][\p{L}\p{N}._ -]{0,99}$/u.test(name)) return name;
  throw new UserError(`"${written}" cannot name an organisation. Use up to 100 letters, digits, dots and dashes.`);
}

export async function findOrganisation(db: Database, name: string): Promise<number | undefined> {
  const query = sql<{ id: number }>`select id from canopy.organisations where name = ${organisationName(name)}`;
  return (await rowsOf(db, query))[0]?.id;
}

/** Its id. A new one gets its partition of the chunks, and with that its own indexes. */
export async function ensureOrganisation(db: Database, name: string): Promise<number> {
  const create = async (transaction: Database) => {
    await lockLayout(transaction);
    const rival = await findOrganisation(transaction, name);
    if (rival !== undefined) return rival;
    const insert = sql<{ id: number }>`
      insert into canopy.organisations (name) values (${organisationName(name)}) returning id`;
    const { id } = (await rowsOf(transaction, insert))[0]!;
    // The foreign key needs this lock; taken first, as writers take theirs, it cannot deadlock with them. Attaching,
    // unlike "partition of", lets searches go on.
    const statements = `
      lock canopy.files in share row exclusive mode;
      create table ${partitionOf(id)} (like canopy.chunks including storage);
      alter table canopy.chunks attach partition ${partitionOf(id)} for values in (${id})`;
    await sql.raw(statements).execute(transaction);
    return id;
  };
  return (await findOrganisation(db, name)) ?? transact(db, create);
}
