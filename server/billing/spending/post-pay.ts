import { postPayMachine, type PostPayEvent } from '#machines/billing/post-pay.machine.ts';
import { billingRefusals } from '#protocol/billing/refusals.ts';
import {
  CENTS_PER_TOKEN,
  SMALLEST_CHARGE_TOKENS,
  TOKENS_PER_DOLLAR,
} from '#protocol/billing/rules.ts';
import { spendingRoutes } from '#protocol/billing/spending-routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { step } from '#server/platform/step.ts';
import { buyerOf, whyDeclined, whyNoShop } from '../buyers.ts';
import { cardsOf } from '../cards.ts';
import type { Charges } from '../charges.ts';
import type { Orders } from '../orders.ts';
import { lockMember, recordConsent, type Parts } from '../parts.ts';
import type { TermsRow } from '../tables.ts';
import { dateOf, lockTerms, saveTerms, stored } from './terms.ts';

/** One step for a member whose terms are locked. */
export type StepPostPay = (tx: Tx, row: TermsRow, type: PostPayEvent['type']) => Promise<void>;

export function createPostPay(
  parts: Parts,
  orders: Orders,
  charges: Charges,
  wake: (tx: Tx) => void,
): StepPostPay {
  const { platform, account, ledger, notifications, config } = parts;
  const { db, clock } = platform;
  const { router } = account;
  const cap = config.postPayCap * TOKENS_PER_DOLLAR;

  const verifiedCardOf = async (tx: Tx, userId: number) =>
    (await cardsOf(parts, tx, userId)).find(({ affidavit_at }) => affidavit_at);

  /** Billers refuse tiny amounts, so a small debt is rounded up and the rest becomes tokens. */
  async function charge(tx: Tx, userId: number, owed: number): Promise<void> {
    const card = await verifiedCardOf(tx, userId);
    if (!card) return send(tx, userId, 'charge.failed');
    const tokens = Math.max(owed, SMALLEST_CHARGE_TOKENS);
    await charges.queue(
      tx,
      {
        user_id: userId,
        pack_id: null,
        kind: 'postpay',
        tokens,
        price_cents: tokens * CENTS_PER_TOKEN,
      },
      card,
    );
  }

  const advance: StepPostPay = async (tx, { user_id: userId, postpay }, type) => {
    const owed = (await ledger.standingOf(tx, userId)).creditOwed;
    const next = step(postPayMachine, postpay, { type, now: clock.now(), owed, cap });
    if (!next.isAccepted) return;
    const { deadline, isAgreed } = next.context;
    await saveTerms(tx, userId, { postpay: stored(next), postpay_due_at: dateOf(deadline) });
    if ((deadline ?? Infinity) <= clock.now()) wake(tx);
    if (isAgreed !== postpay.context.isAgreed) {
      await ledger.setCreditLimit(tx, userId, isAgreed ? cap : 0);
      await account.updateSettings(tx, userId, { postpay: isAgreed ? '1' : '0' });
      await recordConsent(parts, tx, { userId, subject: 'postpay', terms: { isAgreed, cap } });
    }
    for (const effect of next.effects) {
      if (effect.type === 'chargeCard') await charge(tx, userId, owed);
      else if (effect.type === 'tellOfFailure') {
        const text = phrase`Your card could not be charged for post-pay. Please pay with another.`;
        await notifications.send(tx, userId, { kind: 'money', text, path: '/account/spending' });
      }
    }
  };

  async function send(tx: Tx, userId: number, type: PostPayEvent['type']): Promise<void> {
    await advance(tx, await lockTerms(tx, userId), type);
  }

  orders.on(['paid', 'declined'], async (tx, { kind, status, user_id, sent_at }) => {
    if (kind !== 'postpay') return;
    const row = await lockTerms(tx, user_id);
    // A payment on the biller's page says nothing about a charge of ours that is still open.
    if (sent_at === null && (row.postpay.state === 'charging' || status !== 'paid')) return;
    await advance(tx, row, status === 'paid' ? 'charge.paid' : 'charge.failed');
  });

  router.handle(spendingRoutes.startPostPay, ({ visitor }) =>
    db.transaction(async (tx) => {
      const user = await lockMember(tx, visitor.user.id);
      const refusal = whyNoShop(parts, user) ?? (await whyDeclined(parts, tx, user.id, 0));
      if (refusal) throw refusal;
      if (!config.hasPostPay || (await buyerOf(parts, tx, user.id)).chargebacks > 0)
        throw billingRefusals.postpay_unavailable();
      if (!(await verifiedCardOf(tx, user.id))) throw billingRefusals.verification_required();
      const row = await lockTerms(tx, user.id);
      if (row.postpay.state !== 'off' && !row.postpay.context.isAgreed)
        throw billingRefusals.postpay_unsettled();
      await advance(tx, row, 'postpay.agree');
      return OK;
    }),
  );

  for (const [route, type] of [
    [spendingRoutes.stopPostPay, 'postpay.stop'],
    [spendingRoutes.settlePostPay, 'postpay.settle'],
  ] as const) {
    router.handle(route, ({ visitor }) =>
      db.transaction((tx) => send(tx, visitor.user.id, type).then(() => OK)),
    );
  }

  router.handle(spendingRoutes.declinePostPay, async ({ visitor, reply }) => {
    const refusal = {
      userId: visitor.user.id,
      subject: 'postpay_verification',
      terms: { isAgreed: false },
    };
    await db.transaction((tx) => recordConsent(parts, tx, refusal));
    reply.code(302).header('location', '/');
    return '';
  });

  return advance;
}
