import type { FastifyReply } from 'fastify';
import { accountEvents } from '#protocol/account/events.ts';
import { DAY } from '#server/platform/clock.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import { fingerprint } from '#server/platform/signer.ts';
import { userChanged } from './changes.ts';
import { accountSettings } from './settings.ts';
import type { User } from './tables.ts';
import { LOGIN_COOKIE, type Member, type Visitor } from './visitor.ts';

export interface Logins {
  /** Replaces whatever login the browser had. The cookie is set once the transaction commits. */
  start: (tx: Tx, user: User, visitor: Visitor, reply: FastifyReply) => Promise<Member>;
  /** Ends one login, or all of a user's, and cuts what they have open. */
  end: (tx: Tx, which: { loginId: string } | { userId: number; except?: string }) => Promise<void>;
  /** Ends every way into an account that may have been in the wrong hands. */
  revokeAll: (tx: Tx, user: User) => Promise<void>;
  /** Lets a higher area withdraw credentials of its own, such as a stream key. */
  onRevokeAll: (reaction: Revocation) => void;
}

type Revocation = (tx: Tx, user: User) => Promise<unknown>;

export function createLogins(platform: Platform): Logins {
  const { db, bus, outbox, clock, random, jobs } = platform;
  const lifeMs = platform.settings(accountSettings).loginDays * DAY;

  jobs.every(DAY / 4, 'logins', () =>
    db.root.deleteFrom('logins').where('expires_at', '<', clock.date()).execute(),
  );

  const end: Logins['end'] = async (tx, which) => {
    const ended = await tx
      .deleteFrom('logins')
      .where((row) =>
        'loginId' in which
          ? row('id', '=', which.loginId)
          : row('user_id', '=', which.userId).and('id', '<>', which.except ?? ''),
      )
      .returning(['id as loginId', 'user_id as userId'])
      .execute();
    for (const { loginId, userId } of ended) {
      outbox.publish(tx, channels.user(userId), accountEvents.logout, {}, { loginId });
      afterCommit(tx, () => bus.publish(userChanged, { userId }));
    }
  };

  const revocations: Revocation[] = [];

  return {
    end,
    onRevokeAll: (reaction) => void revocations.push(reaction),
    async revokeAll(tx, user) {
      await end(tx, { userId: user.id });
      for (const revoke of revocations) await revoke(tx, user);
    },
    async start(tx, user, visitor, reply) {
      if (visitor.loginId) await end(tx, { loginId: visitor.loginId });
      const [id, secret] = [random.token(12), random.token(32)];
      await tx
        .insertInto('logins')
        .values({
          id,
          secret_hash: fingerprint(secret),
          user_id: user.id,
          created_at: clock.date(),
          expires_at: clock.date(lifeMs),
          last_seen_at: clock.date(),
          ip: visitor.ip,
          user_agent: reply.request.headers['user-agent']?.slice(0, 400),
        })
        .execute();
      afterCommit(tx, () => void reply.setCookie(LOGIN_COOKIE, secret, { maxAge: lifeMs / 1000 }));
      return { ip: visitor.ip, place: visitor.place, user, loginId: id, name: user.username };
    },
  };
}
