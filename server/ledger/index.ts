import { sql } from 'kysely';
import type { Balance } from '#protocol/billing/events.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import type { Movement } from '#protocol/billing/routes.ts';
import type { SpendType } from '#protocol/ledger/sources.ts';
import type { Refusal } from '#protocol/refusal.ts';
import type { Account } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';
import { accounts, type AccountRef } from './accounts.ts';
import {
  MILLIONTHS,
  type Cut,
  type LedgerRefusal,
  type Move,
  type Outcome,
  type Posted,
  type Share,
} from './moves.ts';
import { lockAccounts, post } from './post.ts';
import { refundOf } from './refunds.ts';
import {
  balanceOf,
  earningsOf,
  movementsOf,
  promotionLeft,
  standingOf,
  tokensQuery,
  type EarningTotals,
  type Standing,
} from './reports.ts';
import { usageSince, type SpendPolicy } from './terms.ts';

export { balancesAfter, journalOf, recipientsOf, totalsByKind } from './books.ts';
export {
  cutsTakenFrom,
  earningDaysOf,
  earningMonthsOf,
  isEarned,
  payablesOf,
  type EarningDay,
} from './earnings.ts';
export {
  MILLIONTHS,
  MILLIONTHS_PER_CENT,
  type Cut,
  type Funding,
  type LedgerRefusal,
  type Move,
  type Outcome,
  type Posted,
  type Share,
} from './moves.ts';
export type { Standing } from './reports.ts';
/** For a command that runs with no server, and so with no spending limits. */
export { post as postMoves } from './post.ts';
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
  tipPercent: {
    env: 'FOOTLIGHT_TIP_SHARE_PERCENT',
    about: 'The part of each tip that the model earns. The site keeps the rest.',
    schema: kinds.integer(1, 100),
    default: '50',
  },
  fanClubPercent: {
    env: 'FOOTLIGHT_FAN_CLUB_SHARE_PERCENT',
    about: 'The part of each fan club payment that the model earns.',
    schema: kinds.integer(1, 100),
    default: '80',
  },
  salePercent: {
    env: 'FOOTLIGHT_SALE_SHARE_PERCENT',
    about: 'The part of every other payment, such as for a show or a video, that the model earns.',
    schema: kinds.integer(1, 100),
    default: '50',
  },
});

/**
 * The only way that tokens move. Every writer joins its caller's transaction, so a spend and what
 * it buys commit together. Lock the room first, then the lifecycle's row, and call the ledger last.
 */
export interface Ledger {
  /**
   * Decides the moves in order, each seeing the ones before it, and gives an outcome for each. It
   * takes three statements however many there are, and more only to close holds or repay credit.
   */
  post: (tx: Tx, moves: Move[]) => Promise<Outcome[]>;
  /** Posts a move that its caller knows cannot be refused, and throws if it is. */
  mustPost: (tx: Tx, move: Move) => Promise<Posted>;
  /** Gives tokens by an adjustment, which is stored with its reason. */
  grant: (
    tx: Tx,
    gift: { userId: number; tokens: number; reason: string; actorId?: number },
  ) => Promise<Posted>;
  /** The model's share of a spend. The ledger takes any studio's cut out of it when it posts. */
  sharesOf: (type: SpendType, modelId: number) => Share[];
  /**
   * Undoes a spend or a capture, and gives null if that was done before. What its earners have
   * already been paid is the site's expense.
   */
  refundSpend: (
    tx: Tx,
    transferId: number,
    about?: { memo?: string; actorId?: number },
  ) => Promise<Posted | null>;
  /** How much post-pay credit a member may owe. Credit that is already out stays out. */
  setCreditLimit: (tx: Tx, userId: number, tokens: number) => Promise<void>;
  setSpendPolicy: (policy: SpendPolicy) => void;
  /** The most that a member could spend now: their balance and post-pay, within their limits. */
  spendableOf: (db: Reader, userId: number) => Promise<number>;
  /** The refusal that a spend would meet now for want of tokens, a debt or a limit, if any. */
  whyNotSpend: (db: Reader, userId: number, tokens: number) => Promise<Refusal | undefined>;
  usageSince: typeof usageSince;
  /** Who takes what part of all that a model earns from now on. */
  setCuts: (tx: Tx, modelId: number, cuts: Cut[]) => Promise<void>;
  standingOf: (db: Reader, userId: number) => Promise<Standing>;
  /** How many more tokens promotions may issue. */
  promotionLeft: (db: Reader) => Promise<number>;
  balanceOf: (db: Reader, userId: number) => Promise<Balance>;
  /** Many balances at once, by user id. */
  tokensQuery: typeof tokensQuery;
  earningsOf: (db: Reader, userId: number) => Promise<EarningTotals>;
  movementsOf: (
    db: Reader,
    userId: number,
    limit: number,
    beforeId?: number,
  ) => Promise<Movement[]>;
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
  const allowance = tokens * MILLIONTHS;
  await lockAccounts(tx, [source]);
  await tx
    .updateTable('ledger_accounts')
    .set({
      allowance,
      overdraft: sql`greatest(${allowance}::bigint, -balance)`,
    })
    .where('id', '=', source.id)
    .execute();
}

async function setCuts(tx: Tx, modelId: number, cuts: Cut[]): Promise<void> {
  if (cuts.reduce((sum, cut) => sum + cut.perMillion, 0) >= MILLIONTHS) {
    throw new RangeError('Cuts must leave the model something.');
  }
  await tx.deleteFrom('ledger_cuts').where('model_id', '=', modelId).execute();
  const rows = cuts
    .filter((cut) => cut.perMillion > 0)
    .map((cut) => ({ model_id: modelId, payee_id: cut.payeeId, per_million: cut.perMillion }));
  if (rows.length > 0) await tx.insertInto('ledger_cuts').values(rows).execute();
}

export function createLedger({
  platform,
  account,
}: {
  platform: Platform;
  account: Account;
}): Ledger {
  const { db, clock, lifecycle } = platform;
  const { promotionBudget, tipPercent, fanClubPercent, salePercent } =
    platform.settings(ledgerSettings);
  const percents: Partial<Record<SpendType, number>> = {
    tip: tipPercent,
    tip_split: tipPercent,
    fanclub: fanClubPercent,
  };
  lifecycle.onStart(() =>
    db.transaction((tx) => setLimit(tx, accounts.issuer('promotion'), promotionBudget)),
  );

  account.extendIdentity(async (reader, { user }) =>
    user ? { tokens: (await balanceOf(reader, user.id)).tokens } : {},
  );

  let policy: SpendPolicy | undefined;

  async function meansOf(reader: Reader, userId: number) {
    const terms = (await policy?.termsOf(reader, [userId], { lock: false }))?.get(userId);
    const { tokens, debt } = await standingOf(reader, userId);
    return { ...terms, debt, funds: debt > 0 ? 0 : tokens + (terms?.credit?.tokens ?? 0) };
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
    sharesOf: (type, modelId) => [
      { userId: modelId, perMillion: (percents[type] ?? salePercent) * (MILLIONTHS / 100) },
    ],
    async refundSpend(tx, transferId, about) {
      const move = await refundOf(tx, transferId);
      return move && mustPost(tx, { ...move, ...about });
    },
    setCreditLimit: (tx, userId, tokens) => setLimit(tx, accounts.source('credit', userId), tokens),
    setSpendPolicy: (given) => void (policy = given),
    async spendableOf(reader, userId) {
      const { funds, limit } = await meansOf(reader, userId);
      return Math.min(funds, limit?.tokens ?? Infinity);
    },
    async whyNotSpend(reader, userId, tokens) {
      const { funds, limit, credit, debt } = await meansOf(reader, userId);
      if (limit && tokens > limit.tokens) return spendRefusal(limit.refusal);
      if (tokens <= funds) return undefined;
      return spendRefusal(debt > 0 ? 'in_debt' : (credit?.refusal ?? 'not_enough_tokens'));
    },
    usageSince,
    setCuts,
    standingOf,
    promotionLeft,
    balanceOf,
    tokensQuery,
    earningsOf: (reader, userId) => earningsOf(reader, userId, clock.date()),
    movementsOf,
  };
}
