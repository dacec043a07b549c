import { ageCheckMachine, type AgeCheckEvent } from '#machines/verification/age-check.machine.ts';
import type { AgeMethod } from '#protocol/verification/age-routes.ts';
import { lockUser, type Place, type User } from '#server/account/index.ts';
import { DAY, HOUR, MINUTE } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { firstStep, step } from '#server/platform/step.ts';
import type { Parts } from '../parts.ts';
import type { AgeCheckRow } from '../tables.ts';
import { proofsOf } from './policy.ts';

export type Happening = AgeCheckEvent['type'];
export type VerifiedReaction = (tx: Tx, user: User) => Promise<unknown>;

interface NewCheck {
  id?: string;
  userId: number;
  method: AgeMethod;
  place?: Place;
  reference?: string;
  /** Already encrypted. */
  credential?: string;
}

export interface AgeChecks {
  open: (tx: Tx, check: NewCheck) => Promise<AgeCheckRow>;
  /** One step of a check. It gives the row as it was before, under the lock. */
  advance: (
    tx: Tx,
    check: Pick<AgeCheckRow, 'id' | 'user_id'>,
    type: Happening,
  ) => Promise<AgeCheckRow>;
  /** Records a proof of age on the account. */
  verify: (tx: Tx, userId: number, method: AgeMethod) => Promise<void>;
  onVerified: (reaction: VerifiedReaction) => void;
}

const SWEEP_PAGE = 100;
const waitMsOf = (method: AgeMethod): number => (method === 'manual' ? 7 * DAY : HOUR);

export function createAgeChecks({ platform, account }: Parts): AgeChecks {
  const { db, clock, random, jobs } = platform;
  const reactions: VerifiedReaction[] = [];

  const verify: AgeChecks['verify'] = async (tx, userId, method) => {
    const before = await lockUser(tx, userId);
    const user = await account.updateUser(tx, userId, {
      age_verified_at: clock.date(),
      age_proofs: JSON.stringify({ ...proofsOf(before), [method]: clock.now() }),
      ...(method === 'card' && { card_verified_at: clock.date() }),
    });
    if (!before.age_verified_at) for (const react of reactions) await react(tx, user);
  };

  const advance: AgeChecks['advance'] = async (tx, { id, user_id }, type) => {
    // The user's lock covers all their checks.
    await lockUser(tx, user_id);
    const check = await tx
      .selectFrom('age_checks')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    const stored = { state: check.status, context: { deadline: check.deadline.getTime() } };
    const next = step(ageCheckMachine, stored, { type, now: clock.now() });
    if (!next.isAccepted) return check;

    const status = next.state;
    const change = { status, ...(status !== 'failed' && { credential: null }) };
    await tx.updateTable('age_checks').set(change).where('id', '=', id).execute();
    for (const effect of next.effects) {
      if (effect.type === 'verifyMember') await verify(tx, user_id, check.method);
      else await tx.deleteFrom('identity_pictures').where('age_check_id', '=', id).execute();
    }
    return check;
  };

  jobs.every(MINUTE, 'age check deadlines', async () => {
    for (let count = SWEEP_PAGE; count === SWEEP_PAGE;) {
      const overdue = await db.root
        .selectFrom('age_checks')
        .select(['id', 'user_id'])
        .where('status', 'in', ['pending', 'failed'])
        .where('deadline', '<=', clock.date())
        .limit(SWEEP_PAGE)
        .execute();
      for (const check of overdue)
        await db.transaction((tx) => advance(tx, check, 'deadline.passed'));
      count = overdue.length;
    }
  });

  return {
    advance,
    verify,
    onVerified: (reaction) => void reactions.push(reaction),
    open(tx, { id = random.token(), userId, method, place, reference, credential }) {
      const { state, context } = firstStep(ageCheckMachine, {
        deadline: clock.now() + waitMsOf(method),
      });
      return tx
        .insertInto('age_checks')
        .values({
          ...{ id, user_id: userId, method, reference, credential },
          status: state,
          region: [place?.country, place?.state].filter(Boolean).join('-') || null,
          asked_at: clock.date(),
          created_at: clock.date(),
          deadline: new Date(context.deadline),
        })
        .returningAll()
        .executeTakeFirstOrThrow();
    },
  };
}
