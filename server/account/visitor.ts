import type { FastifyReply, FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import * as z from 'zod/mini';
import { GUEST_PREFIX } from '#protocol/account/rules.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { fingerprint } from '#server/platform/signer.ts';
import type { User } from './tables.ts';

export interface Place {
  /** ISO 3166-1, or null when unknown. */
  country: string | null;
  /** The part of ISO 3166-2 after the country, such as `FL`. */
  state: string | null;
}

/** Whoever is behind a request or a socket. */
export interface Visitor {
  /** Null for a guest. */
  user: User | null;
  loginId: string | null;
  /** The username, or `guest_` and a tag that stays with the browser. */
  name: string;
  ip: string;
  place: Place;
}

export interface Member extends Visitor {
  user: User;
  loginId: string;
}

export const LOGIN_COOKIE = 'footlight_login';
const BROWSER_COOKIE = 'footlight_browser';
const NODE_TOKEN_MS = DAY;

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
    visitor: Pick<Visitor, 'loginId' | 'name' | 'ip'>,
  ) => Promise<Visitor | undefined>;
  nodeTokenFor: (visitor: Visitor) => string;
  /** Bound to the browser and not to the login, so that it stays valid across logging in. */
  csrfTokenFor: (request: FastifyRequest, reply: FastifyReply) => string;
  /** Sets where addresses are. Until something does, every place is unknown. */
  locateWith: (locate: (ip: string) => Place) => void;
}

/** One key per subscriber: an IPv6 customer holds a whole /64. */
export function addressKey(ip: string): string {
  if (!ipaddr.isValid(ip)) return ip.slice(0, 45);
  const address = ipaddr.process(ip);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : address.toString();
}

export function createVisitors({ db, clock, random, signer }: Platform): Visitors {
  let locate = (_ip: string): Place => ({ country: null, state: null });

  const guest = (name: string, ip: string): Visitor => ({
    user: null,
    loginId: null,
    name,
    ip,
    place: locate(ip),
  });

  async function member(
    reader: Reader,
    by: 'id' | 'secret_hash',
    key: string,
    ip: string,
  ): Promise<Member | undefined> {
    const row = await reader
      .selectFrom('logins')
      .innerJoin('users', 'users.id', 'logins.user_id')
      .selectAll('users')
      .select('logins.id as loginId')
      .where(`logins.${by}`, '=', key)
      .where('logins.expires_at', '>', clock.date())
      .executeTakeFirst();
    if (!row) return undefined;
    const { loginId, ...user } = row;
    return { user, loginId, name: user.username, ip, place: locate(ip) };
  }

  function browserId(request: FastifyRequest, reply: FastifyReply): string {
    const known = request.cookies[BROWSER_COOKIE];
    if (known) return known;
    const id = (request.cookies[BROWSER_COOKIE] = random.token());
    reply.setCookie(BROWSER_COOKIE, id);
    return id;
  }

  const refresh: Visitors['refresh'] = async (reader, { loginId, name, ip }) =>
    loginId === null ? guest(name, ip) : member(reader, 'id', loginId, ip);

  return {
    refresh,
    async ofRequest(request, reply) {
      const secret = request.cookies[LOGIN_COOKIE];
      const found =
        secret && (await member(db.root, 'secret_hash', fingerprint(secret), request.ip));
      if (found) return found;
      const tag = Buffer.from(signer.digest('guest', browserId(request, reply)), 'base64url');
      return guest(GUEST_PREFIX + tag.toString('hex', 0, 5), request.ip);
    },
    async ofNodeToken(token, ip) {
      const claim = signer.open('node_token', token, nodeToken);
      return claim && claim.expires > clock.now() ? refresh(db.root, { ...claim, ip }) : undefined;
    },
    nodeTokenFor: ({ loginId, name }) =>
      signer.seal('node_token', { loginId, name, expires: clock.now() + NODE_TOKEN_MS }),
    csrfTokenFor: (request, reply) => signer.digest('csrf', browserId(request, reply)),
    locateWith: (locator) => void (locate = locator),
  };
}
