// What `canopy admin` does. Access to the database is the authority: no route does any of this.
import { UserError } from "../../errors.ts";
import { withoutBranch } from "../../search/team/conventions.ts";
import type { Database } from "./store/database.ts";
import { type BranchSummary, dropBranch, listBranches } from "./store/files.ts";
import { organisationName } from "./store/organisations.ts";
import { Sessions } from "./store/sessions.ts";
import { forgetModel } from "./store/vectors.ts";

export interface Report {
  text: string;
  json: object;
}

const DAY_MS = 24 * 3600 * 1000;

const dayOf = (date: Date) => date.toISOString().slice(0, 10);

const listOf = <Row>(results: Row[], none: string, cells: (row: Row) => unknown[]): Report => ({
  text: results.map((row) => cells(row).join("\t")).join("\n") || none,
  json: { results, total: results.length, notes: [] },
});

async function drop(db: Database, branches: BranchSummary[]): Promise<Report> {
  for (const branch of branches) await dropBranch(db, branch);
  return listOf(branches, "Nothing to remove.", ({ organisation, repo }) => [`Removed ${repo} of ${organisation}.`]);
}

/** The tasks on a database that has just been brought up to date by the steps `applied`. */
export const adminTasks = (db: Database, applied: string[]) => ({
  migrate: () => Promise.resolve(listOf(applied, "The database is up to date.", (name) => [`Applied ${name}.`])),

  async token({ org, user, days }: { org: string; user: string; days: number }): Promise<Report> {
    if (!user.trim()) throw new UserError("The user needs a name.");
    const { session, token } = await (await Sessions.open(db)).issue({ organisation: org, username: user, days });
    return { text: token, json: { ...session, token } };
  },

  async tokens(): Promise<Report> {
    return listOf(await (await Sessions.open(db)).list(), "No tokens or logins.", (session) => {
      const { id, organisation, username, provider, expires } = session;
      return [id, organisation, username, provider, `until ${dayOf(expires)}`];
    });
  },

  async revoke(idOrUser: string): Promise<Report> {
    const revoked = await (await Sessions.open(db)).revoke(idOrUser);
    if (revoked === 0) throw new UserError(`No token or login has the id or user ${idOrUser}.`);
    return { text: `Revoked ${revoked}.`, json: { revoked } };
  },

  async repos(): Promise<Report> {
    return listOf(await listBranches(db), "No repositories.", ({ organisation, repo, files, synced }) => [
      organisation,
      repo,
      `files: ${files}`,
      `synced ${dayOf(synced)}`,
    ]);
  },

  async remove(name: string, org: string): Promise<Report> {
    const named = (await listBranches(db)).filter(
      ({ organisation, repo }) => organisation === organisationName(org) && [repo, withoutBranch(repo)].includes(name),
    );
    if (named.length === 0) throw new UserError(`${org} has no repository ${name}. See: canopy admin repos`);
    return drop(db, named);
  },

  async prune(days: number): Promise<Report> {
    const isStale = ({ repo, synced }: BranchSummary) =>
      repo !== withoutBranch(repo) && Date.now() - synced.getTime() > days * DAY_MS;
    return drop(db, (await listBranches(db)).filter(isStale));
  },

  async forgetModel(): Promise<Report> {
    await forgetModel(db);
    return { text: "The vectors are deleted. Restart the servers: they embed the stored code again.", json: {} };
  },
});

export type AdminTasks = ReturnType<typeof adminTasks>;
