// Writing: which version of each file a branch has. Every change of a repository is one transaction under its lock.
import { sql } from "kysely";
import type { FileName, SyncReply, SyncRequest } from "../../../search/team/contract.ts";
import { withoutBranch } from "../../../search/team/conventions.ts";
import { type Database, rowsOf, transact } from "./database.ts";
import { partitionOf } from "./organisations.ts";
import { isModelOfDatabase } from "./vectors.ts";

export interface StoredChunk {
  symbol: string;
  lang: string;
  lineStart?: number;
  lineEnd?: number;
  content: string;
  /** As literals of their SQL types. */
  terms: string;
  embedding?: string;
}

export interface StoredFile extends FileName {
  hash?: string;
  chunks: StoredChunk[];
}

/** A repository whose lock is held, and the full name of one of its branches. */
interface Branch {
  repositoryId: string;
  name: string;
}

/** Creates the branch if need be. */
async function lockBranch(transaction: Database, organisationId: number, name: string): Promise<Branch> {
  const query = sql<{ repositoryId: string }>`
    with repository as (
      insert into canopy.repositories (organisation_id, name) values (${organisationId}, ${withoutBranch(name)})
      on conflict (organisation_id, name) do update set name = excluded.name returning id
    )
    insert into canopy.branches (repository_id, name) select id, ${name} from repository
    on conflict (repository_id, name) do update set synced_at = now() returning repository_id as "repositoryId"`;
  return { ...(await rowsOf(transaction, query))[0]!, name };
}

/** Takes the files that meet `condition` off the branch, and deletes those that no other branch has. */
async function release(transaction: Database, { repositoryId, name }: Branch, condition = sql`true`): Promise<void> {
  const held = sql`repository_id = ${repositoryId} and ${name} = any(branches) and ${condition}`;
  await sql`
    with shared as (
      update canopy.files set branches = array_remove(branches, ${name}) where ${held} and cardinality(branches) > 1
    )
    delete from canopy.files where ${held} and cardinality(branches) = 1`.execute(transaction);
}

const atPaths = (paths: string[]) => sql`path = any(${paths}::text[])`;

async function syncBranch(transaction: Database, branch: Branch, listed: Map<string, string>) {
  const query = sql<{ id: string; path: string; hash: string | null; isHeld: boolean }>`
    select id, path, hash, ${branch.name} = any(branches) as "isHeld"
    from canopy.files where repository_id = ${branch.repositoryId} order by path`;
  const stored = await rowsOf(transaction, query);
  const current = stored.filter(({ path, hash }) => listed.get(path) === hash);
  const borrowed = current.filter(({ isHeld }) => !isHeld);
  const removed = stored.filter(({ path, isHeld }) => isHeld && !listed.has(path)).map(({ path }) => path);
  // A changed file keeps its old version until the new one arrives.
  await release(transaction, branch, atPaths([...removed, ...borrowed.map(({ path }) => path)]));
  await sql`
    update canopy.files set branches = branches || ${branch.name}::text
    where id = any(${borrowed.map(({ id }) => id)}::bigint[])`.execute(transaction);
  const currentPaths = new Set(current.map(({ path }) => path));
  return { changed: [...listed.keys()].filter((path) => !currentPaths.has(path)), removed };
}

/** Drops what is no longer listed, takes over what another branch already has, and asks for the rest. */
export async function syncFiles(db: Database, organisationId: number, { repos }: SyncRequest): Promise<SyncReply> {
  const reply = { changed: [] as FileName[], removed: [] as FileName[] };
  for (const { name: repo, files = [] } of repos) {
    // An empty list is more often a client's failure to list than an emptied repository.
    if (files.length === 0) continue;
    const listed = new Map(files.map(({ path, hash }) => [path, hash]));
    const { changed, removed } = await transact(db, async (transaction) =>
      syncBranch(transaction, await lockBranch(transaction, organisationId, repo), listed),
    );
    for (const path of changed) reply.changed.push({ repo, path });
    for (const path of removed) reply.removed.push({ repo, path });
  }
  return reply;
}

async function addFiles(transaction: Database, organisationId: number, branch: Branch, files: StoredFile[]) {
  const insert = sql<{ id: string; path: string }>`
    insert into canopy.files as old (repository_id, path, hash, branches)
    select ${branch.repositoryId}, path, hash, array[${branch.name}::text]
    from unnest(${files.map(({ path }) => path)}::text[], ${files.map(({ hash }) => hash)}::text[]) file(path, hash)
    on conflict (repository_id, path, hash) do update set branches = old.branches || excluded.branches
    returning id, path`;
  const ids = new Map((await rowsOf(transaction, insert)).map(({ id, path }) => [path, id]));
  await sql`
    delete from ${sql.raw(partitionOf(organisationId))}
    where file_id = any(${[...ids.values()]}::bigint[])`.execute(transaction);
  const chunks = files.flatMap(({ path, chunks }) => chunks.map((chunk) => ({ ...chunk, fileId: ids.get(path) })));
  const column = (name: keyof (typeof chunks)[number]) => chunks.map((chunk) => chunk[name]);
  await sql`
    insert into canopy.chunks
      (organisation_id, repository_id, file_id, symbol, lang, line_start, line_end, content, terms, embedding)
    select ${organisationId}, ${branch.repositoryId}, * from unnest(
      ${column("fileId")}::bigint[], ${column("symbol")}::text[], ${column("lang")}::text[],
      ${column("lineStart")}::integer[], ${column("lineEnd")}::integer[], ${column("content")}::text[],
      ${column("terms")}::tsvector[], ${column("embedding")}::halfvec[]
    )`.execute(transaction);
}

export interface Change {
  files: StoredFile[];
  remove: FileName[];
  /** The model that made the embeddings. */
  modelId?: string;
}

const withoutEmbeddings = (file: StoredFile) => ({
  ...file,
  chunks: file.chunks.map((chunk) => ({ ...chunk, embedding: undefined })),
});

/** All of the change or none of it. */
export function replaceFiles(db: Database, organisationId: number, change: Change): Promise<void> {
  return transact(db, async (transaction) => {
    const keepsEmbeddings = await isModelOfDatabase(transaction, change.modelId);
    const byRepo = new Map<string, { paths: string[]; files: StoredFile[] }>();
    for (const file of [...change.remove, ...change.files]) {
      if (!byRepo.has(file.repo)) byRepo.set(file.repo, { paths: [], files: [] });
      byRepo.get(file.repo)!.paths.push(file.path);
    }
    for (const file of change.files)
      byRepo.get(file.repo)!.files.push(keepsEmbeddings ? file : withoutEmbeddings(file));
    // Locks are taken in one order everywhere, so two requests cannot wait for each other.
    const inLockOrder = [...byRepo].sort(([a], [b]) => (withoutBranch(a) < withoutBranch(b) ? -1 : 1));
    for (const [repo, { paths, files }] of inLockOrder) {
      const branch = await lockBranch(transaction, organisationId, repo);
      await release(transaction, branch, atPaths(paths));
      if (files.length > 0) await addFiles(transaction, organisationId, branch, files);
    }
  });
}

export interface BranchSummary {
  organisationId: number;
  organisation: string;
  repo: string;
  files: number;
  synced: Date;
}

export function listBranches(db: Database): Promise<BranchSummary[]> {
  const query = sql<BranchSummary>`
    select o.id as "organisationId", o.name as organisation, b.name as repo, b.synced_at as synced,
      (select count(*)::integer from canopy.files f where f.repository_id = r.id and b.name = any(f.branches)) as files
    from canopy.branches b
    join canopy.repositories r on r.id = b.repository_id join canopy.organisations o on o.id = r.organisation_id
    order by o.name, b.name`;
  return rowsOf(db, query);
}

export function dropBranch(db: Database, { organisationId, repo }: BranchSummary): Promise<void> {
  return transact(db, async (transaction) => {
    const branch = await lockBranch(transaction, organisationId, repo);
    await release(transaction, branch);
    await sql`
      delete from canopy.branches where repository_id = ${branch.repositoryId} and name = ${repo}`.execute(transaction);
  });
}
