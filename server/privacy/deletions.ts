import { deletionMachine, type DeletionFacts } from '#machines/privacy/deletion.machine.ts';
import { privacyRefusals } from '#protocol/privacy/refusals.ts';
import { lockUser, type User } from '#server/account/index.ts';
import { DAY, MINUTE } from '#server/platform/clock.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import { firstStep, step, type Step, type Stored } from '#server/platform/step.ts';
import { closeAccount, eraseProfileFiles, formerUser, withdrawUploads } from './closing.ts';
import { eraseData, eraseRecords, isEntangled, type Subject } from './erasing.ts';
import { openErasureLog } from './erasure-log.ts';
import { mailNews } from './mails.ts';
import { affairsOf } from './obstacles.ts';
import type { PrivacyParts } from './parts.ts';
import { privacySettings } from './settings.ts';
import type { DeletionRow } from './tables.ts';

type Chart = Stored<typeof deletionMachine>;

const YEAR = 365.25 * DAY;
const LOG_PAGE = 1000;

/** The only code that moves the chart. */
export interface Deletions {
  request: (userId: number) => Promise<void>;
  cancel: (userId: number) => Promise<void>;
}

export const findDeletion = (db: Reader, userId: number): Promise<DeletionRow | undefined> =>
  db.selectFrom('account_deletions').selectAll().where('user_id', '=', userId).executeTakeFirst();

const chartOf = ({ state, context }: DeletionRow): Chart => ({
  state: state === 'waiting' || state === 'settling' ? { requested: state } : state,
  context,
});

export function createDeletions(parts: PrivacyParts): Deletions {
  const { platform, account, room, catalogue } = parts;
  const { db, clock, jobs, lifecycle, log } = platform;
  const { graceDays, retentionYears } = platform.settings(privacySettings);
  const erasureLog = openErasureLog(platform);

  const subjectOf = (userId: number): Subject => ({ catalogue, userId, now: clock.date() });
  const begin = (): Step<typeof deletionMachine> =>
    firstStep(deletionMachine, {
      now: clock.now(),
      graceMs: graceDays * DAY,
      retainMs: retentionYears * YEAR,
    });

  /** The user's row stands for the deletion's, which may not exist yet. */
  const withUser = (
    userId: number,
    work: (tx: Tx, user: User, row?: DeletionRow) => Promise<void>,
  ) =>
    db.transaction(async (tx) => {
      await room.lock(tx, userId);
      await work(tx, await lockUser(tx, userId), await findDeletion(tx, userId));
    });

  async function take(
    tx: Tx,
    user: User,
    before: DeletionRow | undefined,
    { state, context, effects }: Step<typeof deletionMachine>,
  ): Promise<void> {
    let sealed = before?.sealed ?? null;
    for (const effect of effects) {
      if (effect.type === 'stopCharging') await account.leave(tx, 'asked', user);
      else if (effect.type === 'tellOwner') await mailNews(platform, tx, user, effect.params.news);
      else if (effect.type === 'eraseRecords') await eraseRecords(tx, subjectOf(user.id));
      else if (effect.type === 'closeAccount') {
        sealed = await closeAccount(parts, tx, user);
        afterCommit(tx, () => void note(user));
      } else {
        await withdrawUploads(parts, tx, user.id, 'all');
        await eraseData(tx, subjectOf(user.id));
        if (sealed) eraseProfileFiles(platform, tx, formerUser(platform, user.id, sealed));
      }
    }
    await tx.deleteFrom('account_deletions').where('user_id', '=', user.id).execute();
    if (state === 'cancelled') return;
    await tx
      .insertInto('account_deletions')
      .values({
        user_id: user.id,
        state: (typeof state === 'string' ? state : state.requested) as DeletionRow['state'],
        context: JSON.stringify(context),
        deadline: context.deadline === null ? null : new Date(context.deadline),
        requested_at: before?.requested_at ?? clock.date(),
        sealed: state === 'closed' ? sealed : null,
      })
      .execute();
  }

  const note = (user: User): Promise<void> =>
    erasureLog
      .add(user)
      .catch((error: unknown) => log.error({ err: error, id: user.id }, 'not in the erasure log'));

  async function factsOf(tx: Tx, user: User): Promise<DeletionFacts> {
    const covering = await tx
      .selectFrom('cases')
      .select('id')
      .where('owner_id', '=', user.id)
      .where((is) => is('closed_at', 'is', null).or('held_until', '>', clock.date()))
      .executeTakeFirst();
    return {
      isUnsettled: (await affairsOf(parts, tx, user)).obstacles.length > 0,
      isHeld: covering !== undefined,
      isEntangled: await isEntangled(tx, subjectOf(user.id)),
    };
  }

  /** Closing and erasing are two steps, so one account may be due again at once. */
  async function stepWhileDue(userId: number): Promise<void> {
    for (let isDue = true; isDue;) {
      isDue = false;
      await withUser(userId, async (tx, user, row) => {
        if (!row?.deadline || row.deadline > clock.date()) return;
        const event = {
          type: 'deletion.due',
          now: clock.now(),
          ...(await factsOf(tx, user)),
        } as const;
        const next = step(deletionMachine, chartOf(row), event);
        isDue = next.isAccepted;
        if (isDue) await take(tx, user, row, next);
      });
    }
  }

  jobs.every(10 * MINUTE, 'account deletions', async (stopping) => {
    const due = await db.root
      .selectFrom('account_deletions')
      .select('user_id')
      .where('deadline', '<=', clock.date())
      .orderBy('deadline')
      .execute();
    for (const { user_id: id } of due) {
      if (stopping.aborted) return;
      await stepWhileDue(id).catch((error: unknown) =>
        log.error({ err: error, id }, 'a deletion will be tried again'),
      );
    }
  });

  const reapply = (userId: number): Promise<void> =>
    withUser(userId, async (tx, user, row) => {
      const event = { type: 'deletion.reapply', now: clock.now() } as const;
      const next = step(deletionMachine, row ? chartOf(row) : begin(), event);
      if (next.isAccepted) await take(tx, user, row, next);
    });

  lifecycle.onStart(async () => {
    const erasures = await erasureLog.read();
    for (let start = 0; start < erasures.length; start += LOG_PAGE) {
      const page = erasures.slice(start, start + LOG_PAGE);
      const returned = await db.root
        .selectFrom('users')
        .select(['id', 'created_at'])
        .where(
          'id',
          'in',
          page.map(({ id }) => id),
        )
        .where('username', 'not like', 'deleted.%')
        .execute();
      for (const { id, created_at } of returned) {
        if (!page.some((one) => one.id === id && +one.created_at === +created_at)) continue;
        await reapply(id);
        await stepWhileDue(id);
        log.warn({ id }, 'an account in the erasure log was deleted again');
      }
    }
  });

  return {
    request: (userId) =>
      withUser(userId, async (tx, user, row) => {
        if (row) throw privacyRefusals.deletion_requested();
        const { obstacles } = await affairsOf(parts, tx, user);
        if (obstacles.length > 0) throw privacyRefusals.deletion_unsettled({ obstacles });
        await take(tx, user, row, begin());
      }),
    cancel: (userId) =>
      withUser(userId, async (tx, user, row) => {
        const event = { type: 'deletion.cancel', now: clock.now() } as const;
        const next = row && step(deletionMachine, chartOf(row), event);
        if (!next?.isAccepted) throw privacyRefusals.deletion_not_requested();
        await take(tx, user, row, next);
      }),
  };
}
