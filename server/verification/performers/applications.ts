import type { Updateable } from 'kysely';
import {
  onboardingMachine,
  type News,
  type OnboardingRequest,
} from '#machines/verification/onboarding.machine.ts';
import { phrase } from '#protocol/phrase.ts';
import {
  IDENTITY_PATH,
  type ApplicationStatus,
  type PerformerDetails,
} from '#protocol/verification/application-routes.ts';
import { lockUser } from '#server/account/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { step, type EffectOf } from '#server/platform/step.ts';
import type { AgeChecks } from '../age/checks.ts';
import type { Parts } from '../parts.ts';
import type { ApplicationRow } from '../tables.ts';

export const applicationPurpose = (userId: number): string => `details of ${userId}`;

export interface Applications {
  /** Takes the user's lock, which covers all their applications, and reads the newest with a status. */
  lock: (
    tx: Tx,
    userId: number,
    ...statuses: ApplicationStatus[]
  ) => Promise<ApplicationRow | undefined>;
  /** One step of a locked application. `change` is stored with it. False if the chart says no. */
  advance: (
    tx: Tx,
    application: ApplicationRow,
    request: OnboardingRequest,
    change?: Updateable<Tables['applications']>,
  ) => Promise<boolean>;
  apply: (
    tx: Tx,
    application: ApplicationRow,
    effects: EffectOf<typeof onboardingMachine>[],
  ) => Promise<void>;
  detailsOf: (application: Pick<ApplicationRow, 'user_id' | 'details'>) => PerformerDetails;
  encryptDetails: (userId: number, details: PerformerDetails) => string;
}

const SWEEP_PAGE = 100;

const NEWS: Record<News, string> = {
  approved: phrase`Your ID is approved. You can now appear on camera.`,
  rejected: phrase`Your ID was not approved. See why, and apply again.`,
  expiring: phrase`Your ID expires within 30 days. Send a new one to stay on camera.`,
  expired: phrase`Your ID has expired. Send a new one to appear on camera again.`,
};

/** The user's newest application, of any status or of one of these. */
export const findApplication = (
  db: Reader,
  userId: number,
  ...statuses: ApplicationStatus[]
): Promise<ApplicationRow | undefined> =>
  db
    .selectFrom('applications')
    .selectAll()
    .where('user_id', '=', userId)
    .$if(statuses.length > 0, (query) => query.where('status', 'in', statuses))
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();

export function createApplications(
  { platform, account, notifications }: Parts,
  ages: AgeChecks,
): Applications {
  const { db, clock, vault, jobs } = platform;
  const detailsOf: Applications['detailsOf'] = ({ user_id, details }) =>
    vault.decrypt(applicationPurpose(user_id), details);

  const lock: Applications['lock'] = async (tx, userId, ...statuses) => {
    await lockUser(tx, userId);
    return findApplication(tx, userId, ...statuses);
  };

  async function clear(tx: Tx, application: ApplicationRow): Promise<void> {
    const { id, user_id, purpose } = application;
    const earlier = await tx
      .selectFrom('applications')
      .selectAll()
      .where('user_id', '=', user_id)
      .where('status', '=', 'approved')
      .where('id', '<>', id)
      .execute();
    for (const one of earlier) await advance(tx, one, { type: 'renewal.approved' });

    const isNewModel = purpose === 'model' && (await lockUser(tx, user_id)).type !== 'model';
    await account.updateUser(tx, user_id, {
      compliance_status: 'approved',
      ...(isNewModel && { type: 'model', gender: detailsOf(application).gender }),
    });
    await ages.verify(tx, user_id, 'manual');
  }

  const apply: Applications['apply'] = async (tx, application, effects) => {
    const { user_id } = application;
    for (const effect of effects) {
      if (effect.type === 'clear') await clear(tx, application);
      else if (effect.type === 'takeOffCamera') {
        const renewal = await findApplication(tx, user_id, 'pending');
        await account.updateUser(tx, user_id, { compliance_status: renewal ? 'pending' : 'none' });
      } else if (effect.type === 'report') {
        const { compliance_status: now } = await lockUser(tx, user_id);
        const compliance_status = effect.params.status;
        if (now !== 'approved' && now !== compliance_status)
          await account.updateUser(tx, user_id, { compliance_status });
      } else if (effect.type === 'tell') {
        const text = NEWS[effect.params.news];
        await notifications.send(tx, user_id, { kind: 'account', text, path: IDENTITY_PATH });
      }
    }
  };

  const advance: Applications['advance'] = async (tx, application, request, change) => {
    const { id, status: state, context } = application;
    const next = step(onboardingMachine, { state, context }, { ...request, now: clock.now() });
    if (!next.isAccepted) return false;
    const { deadline } = next.context;
    const stored = await tx
      .updateTable('applications')
      .set({
        ...change,
        status: next.state,
        context: JSON.stringify(next.context),
        deadline: deadline === null ? null : new Date(deadline),
      })
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
    await apply(tx, stored, next.effects);
    return true;
  };

  jobs.every(MINUTE, 'expiring IDs', async () => {
    for (let count = SWEEP_PAGE; count === SWEEP_PAGE;) {
      const due = await db.root
        .selectFrom('applications')
        .select('user_id')
        .where('deadline', '<=', clock.date())
        .limit(SWEEP_PAGE)
        .execute();
      for (const { user_id } of due) {
        await db.transaction(async (tx) => {
          const approved = await lock(tx, user_id, 'approved');
          if (approved) await advance(tx, approved, { type: 'deadline.passed' });
        });
      }
      count = due.length;
    }
  });

  return {
    ...{ lock, advance, apply, detailsOf },
    encryptDetails: (userId, details) => vault.encrypt(applicationPurpose(userId), details),
  };
}
