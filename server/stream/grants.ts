import { LRUCache } from 'lru-cache';
import * as z from 'zod/mini';
import { accessRefusals } from '#protocol/access/refusals.ts';
import type { Refusal } from '#protocol/refusal.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { PLAY_TOKEN_SECONDS } from '#protocol/stream/video.ts';
import type { Access } from '#server/access/index.ts';
import { addressKey, findUser, type Account, type Visitor } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Audiences } from './audiences.ts';
import type { Broadcast } from './broadcast.ts';
import type { Epoch } from './epoch.ts';

const TOKEN_MS = PLAY_TOKEN_SECONDS * SECOND;
/** The longest that an answer of the access function is reused, should news of a change be lost. */
export const VERDICT_MS = 10 * SECOND;
const MAX_HELD = 200_000;
const MAX_OPENED = 20_000;
/** Enough for a phone that changes network between two renewals, and too few to share a link. */
const MAX_ADDRESSES = 3;

/** A tuple, as it is part of every HLS address. */
const sealedClaim = z.tuple([
  z.string(),
  z.number(),
  z.number(),
  z.nullable(z.string()),
  z.string(),
  z.number(),
]);

export interface Claim {
  streamName: string;
  modelId: number;
  /** 0 for a guest. */
  userId: number;
  loginId: string | null;
  name: string;
  expiresMs: number;
}

export interface Grant {
  claim: Claim;
  broadcast: Broadcast;
  epoch: Epoch;
}

interface Verdict {
  /** How many changes had been heard of when the question was put. */
  changesSeen: number;
  askedAtMs: number;
  refusal: Promise<Refusal | undefined>;
}

/**
 * Play tokens. A token is good for 60 seconds by its signature alone. Each use that the access
 * function allows leases it for 60 more, so a player that cannot change its address keeps playing.
 */
export interface Grants {
  /** The caller has asked the access function. `held` comes back if it is theirs for this epoch. */
  issue: (visitor: Visitor, modelId: number, streamName: string, held?: string) => string;
  /** Throws the refusal, if there is one. It usually needs no query. */
  check: (token: string, ip: string) => Promise<Grant>;
  /** What a genuine token says. It may have expired. */
  claimOf: (token: string) => Claim | undefined;
  /** Takes over the lease on a token that another node has just checked. */
  adopt: (token: string, ip: string) => void;
  /** Runs once the answers about that user, or without one about everyone, have been forgotten. */
  onChange: (listener: (userId: number | undefined) => unknown) => void;
}

export function createGrants(
  { platform, account, access }: { platform: Platform; account: Account; access: Access },
  playing: (epochName: string) => Broadcast | undefined,
  audiences: Audiences,
): Grants {
  const { db, clock, signer } = platform;
  const leasedUntilMs = new LRUCache<string, number>({ max: MAX_HELD });
  const addressesOf = new LRUCache<string, Set<string>>({ max: MAX_HELD });
  /** Genuine tokens only. A player shows its own a dozen times a second. */
  const claims = new LRUCache<string, Claim>({ max: MAX_OPENED });
  const verdicts = new LRUCache<string, Verdict>({ max: MAX_HELD });
  const lastChangeOf = new LRUCache<number, number>({ max: MAX_HELD });
  const listeners: Parameters<Grants['onChange']>[0][] = [];
  let changes = 0;

  access.onChange((userId) => {
    changes++;
    if (userId === undefined) verdicts.clear();
    else lastChangeOf.set(userId, changes);
    return Promise.all(listeners.map((listener) => listener(userId)));
  });

  function open(token: string): Claim | undefined {
    const known = claims.get(token);
    if (known) return known;
    const fields = signer.open('play', token, sealedClaim);
    if (!fields) return undefined;
    const [streamName, modelId, userId, loginId, name, expiresMs] = fields;
    const claim = { streamName, modelId, userId, loginId, name, expiresMs };
    claims.set(token, claim);
    return claim;
  }

  /** By the address that is asking now, so that a link passed into a blocked region is refused. */
  async function judge(claim: Claim, ip: string): Promise<Refusal | undefined> {
    const visitor = await account.visitors.refresh(db.root, { ...claim, ip });
    const model = await findUser(db.root, claim.modelId);
    if (!visitor || !model) return streamRefusals.play_token_invalid();
    const denial = await access.denial(db.root, visitor, model, 'video');
    return denial ? accessRefusals[denial]() : audiences.refusal(db.root, visitor, claim);
  }

  const isOutdated = ({ changesSeen }: Verdict, { userId, modelId }: Claim): boolean =>
    [userId, modelId].some((id) => (lastChangeOf.get(id) ?? 0) > changesSeen);

  async function refusalFor(claim: Claim, key: string, ip: string): Promise<Refusal | undefined> {
    let verdict = verdicts.get(key);
    if (!verdict || isOutdated(verdict, claim) || clock.now() - verdict.askedAtMs > VERDICT_MS) {
      verdict = { changesSeen: changes, askedAtMs: clock.now(), refusal: judge(claim, ip) };
      verdicts.set(key, verdict);
      verdict.refusal.catch(() => verdicts.delete(key));
    }
    const refusal = await verdict.refusal;
    return isOutdated(verdict, claim) ? refusalFor(claim, key, ip) : refusal;
  }

  function admitsAddress(token: string, ip: string): boolean {
    const addresses = addressesOf.get(token) ?? new Set();
    if (addresses.size < MAX_ADDRESSES) addressesOf.set(token, addresses.add(addressKey(ip)));
    return addresses.has(addressKey(ip));
  }

  return {
    issue({ user, loginId, name, ip }, modelId, streamName, held = '') {
      const expiresMs = clock.now() + TOKEN_MS;
      const old = open(held);
      const isTheirs =
        old?.streamName === streamName && old.loginId === loginId && old.name === name;
      const token = isTheirs
        ? held
        : signer.seal('play', [streamName, modelId, user?.id ?? 0, loginId, name, expiresMs]);
      if (isTheirs) leasedUntilMs.set(token, expiresMs);
      addressesOf.set(token, new Set([addressKey(ip)]));
      return token;
    },
    claimOf: open,
    adopt(token, ip) {
      leasedUntilMs.set(token, clock.now() + TOKEN_MS);
      addressesOf.set(token, (addressesOf.get(token) ?? new Set()).add(addressKey(ip)));
    },
    async check(token, ip) {
      const claim = open(token);
      if (!claim || Math.max(claim.expiresMs, leasedUntilMs.get(token) ?? 0) <= clock.now()) {
        throw streamRefusals.play_token_invalid();
      }
      if (!admitsAddress(token, ip)) throw streamRefusals.play_token_invalid();
      const refusal = await refusalFor(claim, `${token} ${ip}`, ip);
      if (refusal) throw refusal;
      const broadcast = playing(claim.streamName);
      if (!broadcast) throw streamRefusals.stream_offline();
      leasedUntilMs.set(token, clock.now() + TOKEN_MS);
      if (!broadcast.isForwarding) throw streamRefusals.stream_not_ready();
      return { claim, broadcast, epoch: broadcast.epoch };
    },
    onChange: (listener) => void listeners.push(listener),
  };
}
