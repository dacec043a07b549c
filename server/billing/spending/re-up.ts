import { reUpMachine, type ReUpEvent, type ReUpPlan } from '#machines/billing/re-up.machine.ts';
import { chargeEvents } from '#protocol/billing/charge-events.ts';
import { billingRefusals, spendRefusals } from '#protocol/billing/refusals.ts';
import { bonusOf } from '#protocol/billing/rules.ts';
import { spendingRoutes } from '#protocol/billing/spending-routes.ts';
import { phrase } from '#protocol/phrase.ts';
import type { Refusal } from '#protocol/refusal.ts';
import { OK } from '#protocol/schemas.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { step } from '#server/platform/step.ts';
import { whyDeclined, whyNoShop } from '../buyers.ts';
import { cardsOf } from '../cards.ts';
import { packsFor } from '../catalogue.ts';
import { hasOpenCharge, type Charges } from '../charges.ts';
import type { Orders } from '../orders.ts';
import { lockMember, recordConsent, type Parts } from '../parts.ts';
import type { TermsRow } from '../tables.ts';
import { dateOf, lockTerms, saveTerms, stored } from './terms.ts';

export interface ReUps {
  agree: (tx: Tx, userId: number, plan: ReUpPlan) => Promise<void>;
  stop: (tx: Tx, userId: number) => Promise<void>;
  /** These two take the member's locked terms. */
  afterSpending: (tx: Tx, row: TermsRow) => Promise<void>;
  whenDue: (tx: Tx, row: TermsRow) => Promise<void>;
}

export function createReUps(
  parts: Parts,
  orders: Orders,
  charges: Charges,
  wake: (tx: Tx) => void,
): ReUps {
  const { platform, account, ledger, notifications } = parts;
  const { db, clock, outbox } = platform;

  const cardOf = async (tx: Tx, userId: number, cardId: string | undefined) =>
    (await cardsOf(parts, tx, userId)).find(({ id }) => id === (cardId ?? id));

  const packOf = async (tx: Tx, userId: number, packId: string) =>
    (await packsFor(parts, tx, userId)).find(
      ({ id, audience, membership }) => id === packId && audience === 'everyone' && !membership,
    );

  async function obstacleTo(tx: Tx, userId: number, plan: ReUpPlan): Promise<Refusal | undefined> {
    const refusal =
      whyNoShop(parts, await lockMember(tx, userId)) ??
      (await whyDeclined(parts, tx, userId, plan.cents));
    if (refusal) return refusal;
    if (await hasOpenCharge(tx, userId)) return billingRefusals.contact_support();
    if (!(await cardOf(tx, userId, plan.cardId))) return billingRefusals.card_unknown();
    const pack = await packOf(tx, userId, plan.packId);
    return pack?.tokens === plan.tokens && pack.price_cents === plan.cents
      ? undefined
      : spendRefusals.price_changed();
  }

  async function charge(
    tx: Tx,
    userId: number,
    { cardId, packId, tokens, cents }: ReUpPlan,
  ): Promise<void> {
    const card = await cardOf(tx, userId, cardId);
    if (!card) throw new Error('The card of a re-up went while its member was locked.');
    const goods = {
      pack_id: packId,
      tokens,
      price_cents: cents,
      bonus_tokens: bonusOf(tokens, cents),
    };
    await charges.queue(tx, { ...goods, user_id: userId, kind: 'reup' }, card);
  }

  async function advance(
    tx: Tx,
    { user_id: userId, reup }: TermsRow,
    event: ReUpEvent,
  ): Promise<void> {
    const next = step(reUpMachine, reup, event);
    if (!next.isAccepted) return;
    const { plan, deadline } = next.context;
    await saveTerms(tx, userId, { reup: stored(next), reup_due_at: dateOf(deadline) });
    if (next.state === 'due') wake(tx);
    for (const effect of next.effects) {
      if (effect.type === 'chargeCard' && plan) await charge(tx, userId, plan);
      else if (effect.type === 'tellMember') {
        const { error = null } = effect.params;
        const update = { success: !error, tokens: error ? 0 : (plan?.tokens ?? 0), error };
        outbox.publish(tx, channels.user(userId), chargeEvents.reUp, update);
      }
    }
    if (next.state === 'paused') {
      const text = phrase`Auto re-up has paused after a failed purchase.`;
      await notifications.send(tx, userId, { kind: 'money', text, path: '/account/spending' });
    }
  }

  /** The setting mirrors the plan, for clients. */
  async function decide(tx: Tx, userId: number, plan: ReUpPlan | undefined): Promise<void> {
    const now = clock.now();
    await advance(
      tx,
      await lockTerms(tx, userId),
      plan ? { type: 'reup.agree', plan, now } : { type: 'reup.stop', now },
    );
    const mirror = {
      disabled_by_user: !plan,
      enabled: Boolean(plan),
      tokens: plan?.tokens,
      threshold: plan?.threshold,
    };
    await account.updateSettings(tx, userId, { auto_re_ups: JSON.stringify(mirror) });
    await recordConsent(parts, tx, {
      userId,
      subject: 'reup',
      terms: { isAgreed: Boolean(plan), ...plan },
    });
  }

  account.onSettingsChange(async (tx, { id }, { auto_re_ups = '' }) => {
    if (!/"disabled_by_user":\s*true/.test(auto_re_ups)) return;
    await advance(tx, await lockTerms(tx, id), { type: 'reup.stop', now: clock.now() });
  });

  orders.on(['paid', 'declined', 'unsure', 'review'], async (tx, { kind, status, user_id }) => {
    if (kind !== 'reup') return;
    const type = status === 'paid' ? 'charge.paid' : 'charge.failed';
    await advance(tx, await lockTerms(tx, user_id), { type, now: clock.now() });
  });

  account.router.handle(spendingRoutes.startReUp, ({ visitor: { user }, body }) =>
    db.transaction(async (tx) => {
      await lockMember(tx, user.id);
      const [pack, card] = [
        await packOf(tx, user.id, body.internal_id),
        await cardOf(tx, user.id, body.cardId),
      ];
      if (!pack) throw billingRefusals.offer_unavailable();
      if (!card) throw billingRefusals.card_unknown();
      const { id: packId, tokens, price_cents: cents } = pack;
      if ((body.expected_price ?? cents / 100) !== cents / 100) throw spendRefusals.price_changed();
      const refusal = whyNoShop(parts, user) ?? (await whyDeclined(parts, tx, user.id, 0));
      if (refusal) throw refusal;
      await decide(tx, user.id, {
        packId,
        tokens,
        cents,
        cardId: card.id,
        threshold: body.threshold,
      });
      return OK;
    }),
  );

  account.router.handle(spendingRoutes.stopReUp, ({ visitor }) =>
    db.transaction((tx) => decide(tx, visitor.user.id, undefined).then(() => OK)),
  );

  return {
    agree: decide,
    stop: (tx, userId) => decide(tx, userId, undefined),

    async afterSpending(tx, row) {
      if (row.reup.state !== 'armed') return;
      const { tokens } = await ledger.balanceOf(tx, row.user_id);
      await advance(tx, row, { type: 'balance.changed', tokens, now: clock.now() });
    },

    async whenDue(tx, row) {
      const { plan } = row.reup.context;
      const obstacle = plan && (await obstacleTo(tx, row.user_id, plan));
      await advance(tx, row, { type: 'reup.overdue', obstacle: obstacle?.code, now: clock.now() });
    },
  };
}
