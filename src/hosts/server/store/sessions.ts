// Who may use the server. A token is a signed pointer to a session, so any server can check it and revoking is instant.
import { SignJWT, jwtVerify } from "jose";
import { sql } from "kysely";
import { createHash, randomBytes } from "node:crypto";
import type { RefreshReply } from "../../../search/team/contract.ts";
import { type Database, agreeOn, rowsOf } from "./database.ts";
import { ensureOrganisation } from "./organisations.ts";

export interface Session {
  id: string;
  organisationId: number;
  organisation: string;
  username: string;
  /** `github`, `oidc`, or `admin` for a token that the admin command issued. */
  provider: string;
  expires: Date;
}

export interface Grant {
  organisation: string;
  username: string;
  days: number;
}

const ACCESS_SECONDS = 3600;

const newSecret = () => randomBytes(32).toString("base64url");
const digestOf = (secret: string) => createHash("sha256").update(secret).digest();
const secondsLeft = ({ expires }: Session) => Math.floor((expires.getTime() - Date.now()) / 1000);

export class Sessions {
  readonly #db: Database;
  readonly #key: Uint8Array;

  private constructor(db: Database, key: string) {
    this.#db = db;
    this.#key = Buffer.from(key, "base64url");
  }

  static async open(db: Database): Promise<Sessions> {
    return new Sessions(db, await agreeOn(db, "signing key", newSecret()));
  }

  /** One token for the whole time, for a script or for someone without a browser. */
  async issue(grant: Grant): Promise<{ session: Session; token: string }> {
    const session = await this.#create(grant, "admin");
    return { session, token: await this.#sign(session, secondsLeft(session)) };
  }

  /** A short-lived token, and the means to renew it until the provider must be asked again. */
  async logIn(grant: Grant, provider: string): Promise<RefreshReply> {
    const refreshToken = newSecret();
    return this.#tokensFor(await this.#create(grant, provider, digestOf(refreshToken)), refreshToken);
  }

  /** The refresh token stays the same, since one user's Pi processes share it and renew at any time. */
  async refresh(refreshToken: string): Promise<RefreshReply | undefined> {
    const [session] = await this.list(sql`s.refresh_hash = ${digestOf(refreshToken)}`);
    return session && this.#tokensFor(session, refreshToken);
  }

  async logOut(refreshToken: string): Promise<void> {
    await sql`delete from canopy.sessions where refresh_hash = ${digestOf(refreshToken)}`.execute(this.#db);
  }

  async authenticate(token: string): Promise<Session | undefined> {
    const verified = await jwtVerify(token, this.#key, { algorithms: ["HS256"] }).catch(() => undefined);
    return verified && (await this.list(sql`s.id = ${verified.payload.sid}`))[0];
  }

  /** Ends one session by its id, or all of a user's. Gives how many there were. */
  async revoke(idOrUsername: string): Promise<number> {
    const query = sql`
      delete from canopy.sessions where id::text = ${idOrUsername} or lower(username) = lower(${idOrUsername})
      returning id`;
    return (await rowsOf(this.#db, query)).length;
  }

  /** The sessions that have not ended. */
  list(condition = sql`true`): Promise<Session[]> {
    const query = sql<Session>`
      select s.id, o.id as "organisationId", o.name as organisation, s.username, s.provider, s.expires_at as expires
      from canopy.sessions s join canopy.organisations o on o.id = s.organisation_id
      where s.expires_at > now() and ${condition} order by s.created_at`;
    return rowsOf(this.#db, query);
  }

  async #create({ organisation, username, days }: Grant, provider: string, refreshHash?: Buffer): Promise<Session> {
    const organisationId = await ensureOrganisation(this.#db, organisation);
    const insert = sql<{ id: string }>`
      with ended as (delete from canopy.sessions where expires_at < now())
      insert into canopy.sessions (organisation_id, username, provider, refresh_hash, expires_at)
      values (${organisationId}, ${username}, ${provider}, ${refreshHash}, now() + ${days} * interval '1 day')
      returning id`;
    const { id } = (await rowsOf(this.#db, insert))[0]!;
    return (await this.list(sql`s.id = ${id}`))[0]!;
  }

  async #tokensFor(session: Session, refreshToken: string): Promise<RefreshReply> {
    const seconds = Math.min(ACCESS_SECONDS, secondsLeft(session));
    return { access_token: await this.#sign(session, seconds), refresh_token: refreshToken, expires_in: seconds };
  }

  #sign({ id, username, organisation }: Session, seconds: number): Promise<string> {
    return new SignJWT({ sid: id, sub: username, username, orgs: [organisation] })
      .setProtectedHeader({ alg: "HS256", typ: "JWT" })
      .setIssuedAt()
      .setExpirationTime(`${seconds} seconds`)
      .sign(this.#key);
  }
}
