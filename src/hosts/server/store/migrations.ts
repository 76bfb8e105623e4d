// The database's layout, step by step. A released step never changes: add another.

export const MIGRATIONS: Record<string, string> = {
  "0001-access": `
    create table canopy.settings (name text primary key, value text not null);
    create table canopy.organisations (
      id integer generated always as identity primary key,
      name text not null unique
    );
    create table canopy.sessions (
      id uuid primary key default gen_random_uuid(),
      organisation_id integer not null references canopy.organisations,
      username text not null,
      provider text not null,
      refresh_hash bytea unique,
      created_at timestamptz not null default now(),
      expires_at timestamptz not null
    );`,

  // A row of "files" is one version of a path, shared by the branches that have it. Chunks have a partition for each
  // organisation, so that another's code can neither appear in a search nor crowd an approximate index.
  "0002-code": `
    create extension if not exists vector;
    create table canopy.repositories (
      id bigint generated always as identity primary key,
      organisation_id integer not null references canopy.organisations,
      name text not null,
      unique (organisation_id, name)
    );
    create table canopy.branches (
      repository_id bigint not null references canopy.repositories on delete cascade,
      name text not null,
      synced_at timestamptz not null default now(),
      primary key (repository_id, name)
    );
    create table canopy.files (
      id bigint generated always as identity primary key,
      repository_id bigint not null references canopy.repositories on delete cascade,
      path text not null,
      hash text,
      branches text[] not null,
      unique (repository_id, path, hash)
    );
    create table canopy.chunks (
      organisation_id integer not null,
      id bigint generated always as identity,
      repository_id bigint not null,
      file_id bigint not null references canopy.files on delete cascade,
      symbol text not null,
      lang text not null,
      line_start integer,
      line_end integer,
      content text not null,
      terms tsvector not null,
      embedding halfvec,
      primary key (organisation_id, id)
    ) partition by list (organisation_id);
    alter table canopy.chunks alter terms set storage main, alter embedding set storage main;
    create index on canopy.chunks (file_id);
    create index on canopy.chunks (repository_id);
    create index on canopy.chunks using gin (terms) with (gin_pending_list_limit = 512);
    create index on canopy.chunks (id) where embedding is null;`,
};
