import { sql } from 'kysely';
import type { AdjustmentKind } from '#protocol/finance/records.ts';
import { financeRefusals } from '#protocol/finance/refusals.ts';
import { financeRoutes } from '#protocol/finance/routes.ts';
import { PER_PAGE } from '#protocol/ledger/inputs.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import { findUserByName, isAdmin, type User } from '#server/account/index.ts';
import { isAffiliate } from '#server/affiliates/index.ts';
import { MILLIONTHS, payablesOf, type Move } from '#server/ledger/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { answerOnce } from '#server/platform/idempotency.ts';
import { studioOwnedBy } from '#server/studios/index.ts';
import { financeSettings, type FinanceParts } from './parts.ts';
import { refuseOwn } from './payments.ts';

const NEWS: Record<AdjustmentKind, (tokens: number, note: string) => string> = {
  give: (tokens, note) => phrase`${tokens} tokens added to your balance: ${note}`,
  deduct: (tokens, note) => phrase`${tokens} tokens taken from your balance: ${note}`,
  forgive: (tokens, note) => phrase`${tokens} tokens that you owed written off: ${note}`,
  award: (tokens, note) => phrase`${tokens} tokens added to your earnings: ${note}`,
  forfeit: (tokens, note) => phrase`${tokens} tokens taken from your earnings: ${note}`,
};

const impossible = (cause: string, field = 'tokens') =>
  financeRefusals.adjustment_impossible({ cause, field });

/** A studio's earnings are in one account for each model, so a forfeit may take several moves. */
async function forfeitsOf(tx: Tx, userId: number, millionths: number) {
  let left = millionths;
  const parts = (await payablesOf(tx, [userId], '2000-01-01')).map(
    ({ cutOf, held, uncollected, payable }) => {
      const part = Math.min(left, held + uncollected + payable);
      left -= part;
      return { cutOf, millionths: part };
    },
  );
  if (left > 0)
    throw impossible(
      phrase`they have only ${(millionths - left) / MILLIONTHS} tokens of unpaid earnings`,
    );
  return parts.filter((part) => part.millionths > 0);
}

async function movesOf(
  tx: Tx,
  subject: User,
  kind: AdjustmentKind,
  tokens: number,
  about: { memo: string; actorId: number },
): Promise<Move[]> {
  const common = { ...about, userId: subject.id, type: 'adjustment' };
  const millionths = Math.round(tokens * MILLIONTHS);
  if (kind === 'forgive') return [{ ...common, kind }];
  if (kind === 'give' || kind === 'deduct') {
    if (!Number.isInteger(tokens)) throw impossible(phrase`a wallet holds whole tokens`);
    return [
      kind === 'give'
        ? { ...common, kind: 'issue', funding: 'adjustment', tokens }
        : { ...common, kind, tokens },
    ];
  }
  const hasEarnings =
    subject.type === 'model' ||
    (await studioOwnedBy(tx, subject.id)) ||
    (await isAffiliate(tx, subject.id));
  if (!hasEarnings) {
    throw impossible(phrase`only models, studios and affiliates have earnings`, 'username');
  }
  if (kind === 'award') return [{ ...common, kind, millionths }];
  return (await forfeitsOf(tx, subject.id, millionths)).map((part) => ({
    ...common,
    kind,
    ...part,
  }));
}

export function serveAdjustments({ platform, account, ledger, notifications }: FinanceParts): void {
  const { db, clock } = platform;
  const { adjustmentLimit: limit } = platform.settings(financeSettings);

  account.router.handle(financeRoutes.adjustments, async ({ query }) => {
    const rows = await db.root
      .selectFrom('adjustments')
      .innerJoin('users', 'users.id', 'user_id')
      .innerJoin('users as actor', 'actor.id', 'actor_id')
      .selectAll('adjustments')
      .select([
        'users.username',
        'actor.username as actor',
        sql<number>`count(*) over ()`.as('total'),
      ])
      .orderBy('adjustments.id', 'desc')
      .limit(PER_PAGE)
      .offset((query.page - 1) * PER_PAGE)
      .execute();
    const adjustments = rows.map((row) => ({
      ...row,
      tokens: row.millionths / MILLIONTHS,
      created_at: row.created_at.toISOString(),
    }));
    return { ...OK, adjustments, total: rows[0]?.total ?? 0 };
  });

  account.router.handle(financeRoutes.adjust, ({ visitor: { user }, body, idempotencyKey }) => {
    const { kind, reason } = body;
    const attempt = {
      route: financeRoutes.adjust,
      userId: user.id,
      idempotencyKey,
      parameters: body,
      now: clock.date(),
    };
    return db.transaction((tx) =>
      answerOnce(tx, attempt, async () => {
        const subject = await findUserByName(tx, body.username);
        if (!subject) throw financeRefusals.adjusted_user_unknown({ field: 'username' });
        refuseOwn(user, subject.id);
        const tokens =
          kind === 'forgive' ? (await ledger.standingOf(tx, subject.id)).debt : body.tokens;
        if (!tokens)
          throw kind === 'forgive'
            ? impossible(phrase`they owe nothing`, 'username')
            : impossible(phrase`the amount is missing`);
        if (tokens > limit && !isAdmin(user))
          throw financeRefusals.adjustment_too_large({ limit, field: 'tokens' });

        const outcomes = await ledger.post(
          tx,
          await movesOf(tx, subject, kind, tokens, { memo: reason, actorId: user.id }),
        );
        if (outcomes.some((one) => !one.ok || one.transferId === null))
          throw impossible(phrase`they do not have that many tokens`);
        await tx
          .insertInto('adjustments')
          .values({
            user_id: subject.id,
            actor_id: user.id,
            kind,
            reason,
            millionths: Math.round(tokens * MILLIONTHS),
            created_at: clock.date(),
          })
          .execute();
        await account.audit(tx, {
          actor: user,
          action: `adjustment.${kind}`,
          subjectId: subject.id,
          details: { tokens, reason },
        });
        const path = subject.type === 'model' ? '/creator/earnings' : '/account/tokens';
        await notifications.send(tx, subject.id, {
          kind: 'money',
          text: NEWS[kind](tokens, reason),
          path,
        });
        return OK;
      }),
    );
  });
}
