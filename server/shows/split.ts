import { splitPoolMachine, type SplitPoolEvent } from '#machines/shows/split-pool.machine.ts';
import { OK } from '#protocol/schemas.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import { splitRoutes } from '#protocol/shows/routes.ts';
import { canJoinSplit, canStartSplit } from '#protocol/shows/rules.ts';
import { tipRefusals } from '#protocol/tips/refusals.ts';
import { areLinked, type User } from '#server/account/index.ts';
import { spendRefusal } from '#server/ledger/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { firstStep, step, type Step } from '#server/platform/step.ts';
import { checkPrice, purchase, type Kit } from './kit.ts';
import { userOf } from './parts.ts';
import { insertShow, isIn, openShows, storeStep } from './rows.ts';
import type { Show } from './tables.ts';

type Split = Show<'split'>;

/** The only code that moves a tip split's chart. The caller holds the room's lock. */
export interface Splits {
  send: (tx: Tx, model: User, split: Split, event: SplitPoolEvent) => Promise<void>;
  cancel: (tx: Tx, model: User) => Promise<void>;
}

export function createSplits(kit: Kit): Splits {
  const { platform, account, ledger } = kit;
  const { clock } = platform;

  async function apply(tx: Tx, model: User, split: Split, taken: Step<typeof splitPoolMachine>) {
    const { terms, splitterIds } = split.context;
    const tokens = terms.split_amount;
    const share = { type: 'tip_split', hold: `split ${split.id}` } as const;
    for (const effect of taken.effects) {
      if (effect.type === 'holdShare') {
        const [held] = await ledger.post(tx, [
          { ...share, ...effect.params, kind: 'hold', tokens },
        ]);
        if (held?.ok === false) throw spendRefusal(held.refusal);
      }
      if (effect.type === 'payShares') {
        const senders = [];
        for (const id of splitterIds) senders.push(await userOf(tx, id));
        await kit.tips.payHeld(tx, model, { ...share, tokens, senders });
      }
      if (effect.type === 'returnShares') {
        await ledger.post(
          tx,
          splitterIds.map((userId) => ({ ...share, kind: 'release', userId })),
        );
      }
    }
    await kit.tellRoom(tx, model);
  }

  const send: Splits['send'] = async (tx, model, split, event) => {
    const taken = step(splitPoolMachine, split, event);
    if (taken.isAccepted) await apply(tx, model, await storeStep(tx, split, taken), taken);
  };

  account.router.handle(splitRoutes.propose, (call) =>
    purchase(kit, splitRoutes.propose, call, async (tx, model, facts) => {
      const { user } = call.visitor;
      if (areLinked(user, model)) throw tipRefusals.tip_linked();
      const isGoingPrivate = isIn((await openShows(tx, model.id)).private, 'open');
      if (!canStartSplit(facts) || isGoingPrivate) throw showRefusals.split_unavailable();
      const input = { terms: call.body, userId: user.id, nowMs: clock.now() };
      const taken = firstStep(splitPoolMachine, input);
      const split = await insertShow(tx, clock, { kind: 'split', modelId: model.id }, taken);
      await apply(tx, model, split, taken);
      return { ...OK, standing: await kit.tellStanding(tx, model, user) };
    }),
  );

  account.router.handle(splitRoutes.join, (call) =>
    purchase(kit, splitRoutes.join, call, async (tx, model, facts) => {
      const { user } = call.visitor;
      if (areLinked(user, model)) throw tipRefusals.tip_linked();
      const { split } = await openShows(tx, model.id);
      if (split?.state !== 'proposed' || (call.body?.id ?? split.id) !== split.id)
        throw showRefusals.split_closed();
      if (!canJoinSplit(facts)) throw showRefusals.split_joined();
      checkPrice(call.body?.expected_price, split.context.terms.split_amount);
      await send(tx, model, split, { type: 'split.join', userId: user.id, nowMs: clock.now() });
      return { ...OK, standing: await kit.tellStanding(tx, model, user) };
    }),
  );

  return {
    send,
    async cancel(tx, model) {
      const { split } = await openShows(tx, model.id);
      if (split) await send(tx, model, split, { type: 'room.closed', nowMs: clock.now() });
    },
  };
}
