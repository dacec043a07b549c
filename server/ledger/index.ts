import { sql } from 'kysely';
import type { Balance } from '#protocol/billing/events.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import type { Movement } from '#protocol/billing/routes.ts';
import type { Refusal } from '#protocol/refusal.ts';
import type { Account } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';
import { accounts, type AccountRef } from './accounts.ts';
import { MILLIONTHS, type LedgerRefusal, type Move, type Outcome, type Posted } from './moves.ts';
import { lockAccounts, post } from './post.ts';
import { balanceOf, earningsOf, movementsOf, tokensOf, type EarningTotals } from './reports.ts';
import { standingOf, usageSince, type SpendPolicy } from './terms.ts';

export {
  MILLIONTHS,
  type Funding,
  type Move,
  type Outcome,
  type Posted,
  type Share,
} from './moves.ts';
export { ledgerMigrations } from './tables.ts';
export type { SpendPolicy, Terms } from './terms.ts';
export { verifyLedger, type Verdict } from './verify.ts';

export const ledgerSettings = defineSettings({
  promotionBudget: {
    env: 'FOOTLIGHT_PROMOTION_BUDGET_TOKENS',
    about: 'How many free and bonus tokens may ever be issued, in all.',
    schema: kinds.integer(0, 1_000_000_000),
    default: '0',
  },
});

/**
 * The only way that tokens move. Every writer joins its caller's transaction, so a spend and what
 * it buys commit together. Lock the room first, then the lifecycle's row, and call the ledger last.
 */
export interface Ledger {
  /**
   * Decides the moves in order, each seeing the ones before it, and gives an outcome for each. It
   * takes two statements however many there are, and a third if any closes a hold.
   */
  post: (tx: Tx, moves: Move[]) => Promise<Outcome[]>;
  /** Posts a move that its caller knows cannot be refused, and throws if it is. */
  mustPost: (tx: Tx, move: Move) => Promise<Posted>;
  /** Gives tokens by an adjustment, which is stored with its reason. */
  grant: (
    tx: Tx,
    gift: { userId: number; tokens: number; reason: string; actorId?: number },
  ) => Promise<Posted>;
  /** How much post-pay credit a member may owe. Credit that is already out stays out. */
  setCreditLimit: (tx: Tx, userId: number, tokens: number) => Promise<void>;
  setSpendPolicy: (policy: SpendPolicy) => void;
  /** The most that a member could spend now: their balance and post-pay, within their limits. */
  spendableOf: (db: Reader, userId: number) => Promise<number>;
  /** The refusal that a spend would meet now for want of tokens or for a limit, if any. */
  whyNotSpend: (db: Reader, userId: number, tokens: number) => Promise<Refusal | undefined>;
  standingOf: typeof standingOf;
  usageSince: typeof usageSince;
  balanceOf: (db: Reader, userId: number) => Promise<Balance>;
  /** Many balances at once, by user id. */
  tokensOf: (db: Reader, userIds: number[]) => Promise<Map<number, number>>;
  earningsOf: (db: Reader, userId: number) => Promise<EarningTotals>;
  movementsOf: (db: Reader, userId: number, limit: number) => Promise<Movement[]>;
}

/** What a member is told when a spend or a hold is refused. */
export function spendRefusal(refusal: LedgerRefusal): Refusal {
  if (refusal === 'credit_short') {
    return Object.assign(spendRefusals.postpay_card_fail(), { message: 'Not enough tokens' });
  }
  if (refusal in spendRefusals) return spendRefusals[refusal as keyof typeof spendRefusals]();
  throw new Error(`The ledger refused a spend with ${refusal}.`);
}

async function setLimit(tx: Tx, source: AccountRef, tokens: number): Promise<void> {
  await lockAccounts(tx, [source]);
  await tx
    .updateTable('ledger_accounts')
    .set({ overdraft: sql`greatest(${tokens * MILLIONTHS}::bigint, -balance)` })
    .where('id', '=', source.id)
    .execute();
}

export function createLedger({
  platform,
  account,
}: {
  platform: Platform;
  account: Account;
}): Ledger {
  const { db, clock, lifecycle } = platform;
  const { promotionBudget } = platform.settings(ledgerSettings);
  lifecycle.onStart(() =>
    db.transaction((tx) => setLimit(tx, accounts.issuer('promotion'), promotionBudget)),
  );

  account.extendIdentity(async (reader, { user }) =>
    user ? { tokens: (await balanceOf(reader, user.id)).tokens } : {},
  );

  let policy: SpendPolicy | undefined;

  async function meansOf(reader: Reader, userId: number) {
    const terms = (await policy?.termsOf(reader, [userId], { lock: false }))?.get(userId);
    const { tokens } = await balanceOf(reader, userId);
    return { ...terms, funds: tokens + (terms?.credit?.tokens ?? 0) };
  }

  const mustPost: Ledger['mustPost'] = async (tx, move) => {
    const [outcome] = await post(platform, tx, [move], policy);
    if (!outcome?.ok) throw new Error(`The ledger refused a ${move.type}: ${outcome?.refusal}.`);
    return outcome;
  };

  return {
    post: (tx, moves) => post(platform, tx, moves, policy),
    mustPost,
    grant: (tx, { reason, ...gift }) =>
      mustPost(tx, {
        ...gift,
        kind: 'issue',
        funding: 'adjustment',
        type: 'adjustment',
        memo: reason,
      }),
    setCreditLimit: (tx, userId, tokens) => setLimit(tx, accounts.source('credit', userId), tokens),
    setSpendPolicy: (given) => void (policy = given),
    async spendableOf(reader, userId) {
      const { funds, limit } = await meansOf(reader, userId);
      return Math.min(funds, limit?.tokens ?? Infinity);
    },
    async whyNotSpend(reader, userId, tokens) {
      const { funds, limit, credit } = await meansOf(reader, userId);
      if (limit && tokens > limit.tokens) return spendRefusal(limit.refusal);
      return tokens > funds ? spendRefusal(credit?.refusal ?? 'not_enough_tokens') : undefined;
    },
    standingOf,
    usageSince,
    balanceOf,
    tokensOf,
    earningsOf: (reader, userId) => earningsOf(reader, userId, clock.date()),
    movementsOf,
  };
}
