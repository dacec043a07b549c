import { accounts, type AccountRef } from './accounts.ts';
import type { Draft } from './book.ts';
import {
  FUNDINGS,
  MILLIONTHS,
  type Funding,
  type LedgerRefusal,
  type Share,
  type WalletMove,
} from './moves.ts';
import type { AccountRow } from './tables.ts';

/** With no share, the site's account is the payer's own, which also keeps it off a shared row. */
const siteAccount = (userId: number, shares: Share[]): AccountRef =>
  accounts.site(shares[0]?.userId ?? userId);

export function walletAccountsOf(move: WalletMove): AccountRef[] {
  const { userId, kind } = move;
  const refs = [accounts.debt(userId), accounts.source('credit', userId)];
  if ('funding' in move) refs.push(accounts.source(move.funding, userId));
  if ('hold' in move) refs.push(accounts.hold(userId, move.hold));
  if ('shares' in move) {
    refs.push(siteAccount(userId, move.shares));
    refs.push(...move.shares.map((share) => accounts.earnings(share.userId)));
  }
  if (kind === 'collect') {
    refs.push(accounts.issuer('paid'), accounts.issuer('credit'), accounts.settled(userId));
  }
  if (kind === 'deduct') refs.push(accounts.site(userId));
  if (kind === 'forgive' || kind === 'refund') refs.push(accounts.expense(userId));
  if (kind === 'refund') refs.push(...move.receipts.map((receipt) => receipt.account));
  return refs;
}

/** Divides a payment between its earners, their studios and the site. Rounding favours the model. */
function pay(
  { row, add, draw }: Draft,
  from: AccountRow,
  move: WalletMove & { tokens: number; shares: Share[] },
): void {
  draw(from, move.tokens * MILLIONTHS, (funding, part) => {
    const tokens = part / MILLIONTHS;
    let left = part;
    for (const { userId, perMillion } of move.shares) {
      const earnings = row(accounts.earnings(userId));
      let kept = perMillion;
      for (const cut of earnings.cuts ?? []) {
        const taken = Math.floor((perMillion * cut.perMillion) / MILLIONTHS);
        add(row(accounts.cut(cut.payeeId, userId)), funding, tokens * taken);
        kept -= taken;
      }
      add(earnings, funding, tokens * kept);
      left -= tokens * perMillion;
    }
    add(row(siteAccount(move.userId, move.shares)), funding, left);
  });
}

export function enterWalletMove(draft: Draft, move: WalletMove): LedgerRefusal | undefined {
  const { row, add, draw } = draft;
  const { userId } = move;
  const wallet = row(accounts.wallet(userId));
  const debt = row(accounts.debt(userId));
  const credit = row(accounts.source('credit', userId));
  const amount = 'tokens' in move ? move.tokens * MILLIONTHS : 0;

  /** Whatever enters a wallet first repays what its owner owes of the same funding. */
  function receive(funding: Funding, part: number): void {
    const repaid = Math.min(part, -debt[funding]);
    add(debt, funding, repaid);
    add(wallet, funding, part - repaid);
  }

  function whyNotSpend(): LedgerRefusal | undefined {
    if (debt.balance < 0) return 'in_debt';
    return wallet.balance < amount ? 'not_enough_tokens' : undefined;
  }

  switch (move.kind) {
    case 'issue': {
      const source = row(accounts.source(move.funding, userId));
      const isCapped = source.overdraft !== null;
      if (isCapped && amount - source.balance > source.allowance) return 'over_limit';
      add(source, move.funding, -amount);
      receive(move.funding, amount);
      return undefined;
    }
    case 'reclaim': {
      const source = row(accounts.source(move.funding, userId));
      const taken = Math.min(amount, wallet[move.funding]);
      const total = move.onlyUnspent ? taken : amount;
      if (total > -source.balance) return 'never_issued';
      add(wallet, move.funding, -taken);
      add(debt, move.funding, taken - total);
      add(source, move.funding, total);
      return undefined;
    }
    case 'spend': {
      const refusal = whyNotSpend();
      if (!refusal) pay(draft, wallet, move);
      return refusal;
    }
    case 'hold': {
      const hold = row(accounts.hold(userId, move.hold));
      const refusal = hold.version > 0 ? 'hold_exists' : whyNotSpend();
      if (!refusal) draw(wallet, amount, (funding, part) => add(hold, funding, part));
      return refusal;
    }
    case 'capture':
    case 'release': {
      const hold = row(accounts.hold(userId, move.hold));
      if (hold.version === 0) return 'hold_unknown';
      if (hold.is_closed) return 'hold_closed';
      if (amount > hold.balance) return 'hold_exceeded';
      if (move.kind === 'capture') pay(draft, hold, move);
      else draw(hold, hold.balance, receive);
      hold.is_closed = move.kind === 'release';
      return undefined;
    }
    case 'collect': {
      const cleared = Math.min(amount, -credit.balance);
      add(row(accounts.issuer('paid')), 'paid', -amount);
      add(row(accounts.settled(userId)), 'paid', cleared);
      receive('paid', amount - cleared);
      add(row(accounts.issuer('credit')), 'credit', -cleared);
      add(credit, 'credit', cleared);
      return undefined;
    }
    case 'deduct':
      if (wallet.balance < amount) return 'not_enough_tokens';
      draw(wallet, amount, (funding, part) => add(row(accounts.site(userId)), funding, part));
      return undefined;
    case 'forgive':
      for (const funding of FUNDINGS) {
        add(row(accounts.expense(userId)), funding, debt[funding]);
        add(debt, funding, -debt[funding]);
      }
      return undefined;
    case 'refund':
      for (const funding of FUNDINGS) {
        let returned = 0;
        for (const receipt of move.receipts.filter((one) => one.funding === funding)) {
          const receiver = row(receipt.account);
          const taken = Math.min(receipt.amount, receiver[funding]);
          add(receiver, funding, -taken);
          add(row(accounts.expense(userId)), funding, taken - receipt.amount);
          returned += receipt.amount;
        }
        receive(funding, returned);
      }
      return undefined;
  }
}
