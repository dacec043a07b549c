import { isIPv4 } from 'node:net';
import type { FastifyReply, FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { sql } from 'kysely';
import * as z from 'zod/mini';
import { GUEST_PREFIX } from '#protocol/account/rules.ts';
import type { Role } from '#protocol/account/user.ts';
import { DAY, MINUTE } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { domainOf } from '#server/platform/domains.ts';
import { inBatches } from '#server/platform/in-turns.ts';
import type { Platform } from '#server/platform/index.ts';
import { fingerprint } from '#server/platform/signer.ts';
import type { Geoip, Place } from './geoip.ts';
import type { User } from './tables.ts';

/** Whoever is behind a request or a socket. */
export interface Visitor {
  /** Null for a guest. */
  user: User | null;
  loginId: string | null;
  /** The username, or `guest_` and a tag that stays with the browser. */
  name: string;
  ip: string;
  place: Place;
  /** The domain that they asked at, which may be a white-label's. */
  domain?: string;
  /** Staff roles that `user` is given without, until two-factor login is on. */
  withheldRoles?: Role[];
}

export interface Member extends Visitor {
  user: User;
  loginId: string;
}

export const LOGIN_COOKIE = 'footlight_login';
const BROWSER_COOKIE = 'footlight_browser';
const NODE_TOKEN_MS = DAY;
const LAST_SEEN_MS = 10 * MINUTE;
const STAFF_ROLES: Role[] = ['ADMIN', 'SUPER_ADMIN', 'SITE_MOD', 'FINANCE'];

type LoginKey = 'id' | 'secret_hash';

const nodeToken = z.object({
  loginId: z.nullable(z.string()),
  name: z.string(),
  expires: z.number(),
});

export interface Visitors {
  /** From the login cookie. */
  ofRequest: (request: FastifyRequest, reply: FastifyReply) => Promise<Visitor>;
  /** From a `node_token`. Undefined if it is forged or expired, or its login has ended. */
  ofNodeToken: (token: string, ip: string) => Promise<Visitor | undefined>;
  /** The same visitor as the database has them now. Undefined if their login has ended. */
  refresh: (
    db: Reader,
    visitor: Pick<Visitor, 'loginId' | 'name' | 'ip' | 'domain'>,
  ) => Promise<Visitor | undefined>;
  nodeTokenFor: (visitor: Visitor) => string;
  /** Bound to the browser and not to the login, so that it stays valid across logging in. */
  csrfTokenFor: (request: FastifyRequest, reply: FastifyReply) => string;
  /** Puts addresses elsewhere than the location database does, wherever `locate` gives a place. */
  locateWith: (locate: (ip: string) => Place | undefined) => void;
}

/** The user as they will be once two-factor login is on. Only for telling them so. */
export const withAllRoles = ({ user, withheldRoles = [] }: Visitor): User | null =>
  user && { ...user, roles: [...user.roles, ...withheldRoles] };

/** One key per subscriber: an IPv6 customer holds a whole /64. */
export function addressKey(ip: string): string {
  if (isIPv4(ip)) return ip;
  if (!ipaddr.isValid(ip)) return ip.slice(0, 45);
  const address = ipaddr.process(ip);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : address.toString();
}

export function createVisitors(
  { db, clock, random, signer, mode }: Platform,
  geoip: Geoip,
): Visitors {
  let relocate = (_ip: string): Place | undefined => undefined;
  const locate = (ip: string): Place => relocate(ip) ?? geoip.locate(ip);

  /** Taken away here, so that no rule anywhere can honour a role that a password alone unlocks. */
  function withEarnedRoles(user: User): Pick<Member, 'user' | 'withheldRoles'> {
    const withheldRoles = user.roles.filter((role) => STAFF_ROLES.includes(role));
    if (mode === 'demo' || user.two_factor_at || withheldRoles.length === 0) return { user };
    const roles = user.roles.filter((role) => !withheldRoles.includes(role));
    return { user: { ...user, roles }, withheldRoles };
  }

  const guest = (name: string, ip: string): Visitor => ({
    user: null,
    loginId: null,
    name,
    ip,
    place: locate(ip),
  });

  async function findLogins(reader: Reader, by: LoginKey, keys: string[]) {
    const rows = await reader
      .selectFrom('logins')
      .innerJoin('users', 'users.id', 'logins.user_id')
      .selectAll('users')
      .select(['logins.id as loginId', 'logins.last_seen_at as seenAt', `logins.${by} as key`])
      .where(`logins.${by}`, '=', sql<string>`any(${keys}::text[])`)
      .where('logins.expires_at', '>', clock.date())
      .execute();
    const found = new Map(
      rows.map(({ key, loginId, seenAt, ...user }) => [key, { loginId, seenAt, user }]),
    );
    return keys.map((key) => found.get(key));
  }

  const findShared = {
    id: inBatches((keys: string[]) => findLogins(db.root, 'id', keys)),
    secret_hash: inBatches((keys: string[]) => findLogins(db.root, 'secret_hash', keys)),
  };

  async function member(
    reader: Reader,
    by: LoginKey,
    key: string,
    ip: string,
  ): Promise<Member | undefined> {
    const login =
      reader === db.root ? await findShared[by](key) : (await findLogins(reader, by, [key]))[0];
    if (!login) return undefined;
    const { loginId, seenAt, user } = login;
    if (by === 'secret_hash' && (seenAt?.getTime() ?? 0) < clock.now() - LAST_SEEN_MS) {
      const seen = { last_seen_at: clock.date(), ip };
      await db.root.updateTable('logins').set(seen).where('id', '=', loginId).execute();
    }
    return { ...withEarnedRoles(user), loginId, name: user.username, ip, place: locate(ip) };
  }

  function browserId(request: FastifyRequest, reply: FastifyReply): string {
    const known = request.cookies[BROWSER_COOKIE];
    if (known) return known;
    const id = (request.cookies[BROWSER_COOKIE] = random.token());
    reply.setCookie(BROWSER_COOKIE, id);
    return id;
  }

  const refresh: Visitors['refresh'] = async (reader, { loginId, name, ip, domain }) => {
    const found = loginId === null ? guest(name, ip) : await member(reader, 'id', loginId, ip);
    return found && { ...found, domain };
  };

  return {
    refresh,
    async ofRequest(request, reply) {
      const secret = request.cookies[LOGIN_COOKIE];
      const found =
        secret && (await member(db.root, 'secret_hash', fingerprint(secret), request.ip));
      const domain = domainOf(request.headers.host);
      if (found) return { ...found, domain };
      const tag = Buffer.from(signer.digest('guest', browserId(request, reply)), 'base64url');
      return { ...guest(GUEST_PREFIX + tag.toString('hex', 0, 5), request.ip), domain };
    },
    async ofNodeToken(token, ip) {
      const claim = signer.open('node_token', token, nodeToken);
      return claim && claim.expires > clock.now() ? refresh(db.root, { ...claim, ip }) : undefined;
    },
    nodeTokenFor: ({ loginId, name }) =>
      signer.seal('node_token', { loginId, name, expires: clock.now() + NODE_TOKEN_MS }),
    csrfTokenFor: (request, reply) => signer.digest('csrf', browserId(request, reply)),
    locateWith: (locator) => void (relocate = locator),
  };
}
