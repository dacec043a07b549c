/**
 * The site's money rules once more, in plain numbers, for the simulation to compare with. It
 * imports nothing, and knows no accounts, entries or SQL.
 */
export const RULES = { budget: 4000, creditLimit: 150, holdingDays: 7, minimumCents: 5000 };

/** Tokens by where they came from, in the order in which they are spent. */
interface Purse {
  free: number;
  bought: number;
  lent: number;
}

interface Member {
  purse: Purse;
  debt: number;
  owes: number;
}

/** One person's gain from one spend, in millionths of a token. */
interface Gain {
  /** A model's id, or `cut of ID` for the studio. */
  pot: string;
  perToken: number;
}

export interface Spend {
  member: number;
  day: number;
  purse: Purse;
  gains: Gain[];
  isRefunded?: boolean;
}

export type PayoutParts = Map<string, number>;

const KINDS = ['free', 'bought', 'lent'] as const;
const count = (purse: Purse): number => purse.free + purse.bought + purse.lent;

function takeFrom(purse: Purse, tokens: number): Purse {
  const taken = { free: 0, bought: 0, lent: 0 };
  for (const kind of KINDS) {
    taken[kind] = Math.min(purse[kind], tokens - count(taken));
    purse[kind] -= taken[kind];
  }
  return taken;
}

export class Economy {
  day = 0;
  budgetLeft = RULES.budget;
  /** The studio's percentage, by model. */
  readonly cuts = new Map<number, number>();
  readonly pots = new Map<string, number>();
  private readonly spends: Spend[] = [];
  private readonly members = new Map<number, Member>();

  private member(id: number): Member {
    const member = this.members.get(id) ?? {
      purse: { free: 0, bought: 0, lent: 0 },
      debt: 0,
      owes: 0,
    };
    this.members.set(id, member);
    return member;
  }

  standing(id: number): { tokens: number; debt: number; creditOwed: number } {
    const { purse, debt, owes } = this.member(id);
    return { tokens: count(purse), debt, creditOwed: owes };
  }

  buy(id: number, tokens: number): void {
    const member = this.member(id);
    const repaid = Math.min(member.debt, tokens);
    member.debt -= repaid;
    member.purse.bought += tokens - repaid;
  }

  reverse(id: number, tokens: number): void {
    const member = this.member(id);
    member.debt += Math.max(0, tokens - member.purse.bought);
    member.purse.bought = Math.max(0, member.purse.bought - tokens);
  }

  give(id: number, tokens: number): boolean {
    if (tokens > this.budgetLeft) return false;
    this.budgetLeft -= tokens;
    this.member(id).purse.free += tokens;
    return true;
  }

  collect(id: number, tokens: number): void {
    const member = this.member(id);
    this.buy(id, Math.max(0, tokens - member.owes));
    member.owes = Math.max(0, member.owes - tokens);
  }

  forgive(id: number): void {
    this.member(id).debt = 0;
  }

  /** Takes tokens from the wallet, lending what it lacks. */
  take(id: number, tokens: number): Purse | undefined {
    const member = this.member(id);
    const short = Math.max(0, tokens - count(member.purse));
    if (member.debt > 0 || member.owes + short > RULES.creditLimit) return undefined;
    member.owes += short;
    member.purse.lent += short;
    return takeFrom(member.purse, tokens);
  }

  putBack(id: number, purse: Purse): void {
    const member = this.member(id);
    this.buy(id, purse.bought);
    member.purse.free += purse.free;
    const unused = Math.min(member.owes, member.purse.lent + purse.lent);
    member.purse.lent += purse.lent - unused;
    member.owes -= unused;
  }

  pay(member: number, from: Purse, tokens: number, model: number, percent: number): Spend {
    const cut = this.cuts.get(model) ?? 0;
    const gains = [
      { pot: `${model}`, perToken: percent * (100 - cut) * 100 },
      { pot: `cut of ${model}`, perToken: percent * cut * 100 },
    ];
    for (const { pot, perToken } of gains) this.add(pot, perToken * tokens);
    const spend = { member, day: this.day, purse: takeFrom(from, tokens), gains };
    this.spends.push(spend);
    return spend;
  }

  refund(spend: Spend): void {
    spend.isRefunded = true;
    for (const { pot, perToken } of spend.gains) this.add(pot, -perToken * count(spend.purse));
    this.putBack(spend.member, spend.purse);
  }

  private add(pot: string, millionths: number): void {
    this.pots.set(pot, (this.pots.get(pot) ?? 0) + millionths);
  }

  private payableCents(pot: string): number {
    let left = this.pots.get(pot) ?? 0;
    const unpaid = new Map([...this.members].map(([id, { owes }]) => [id, owes]));
    for (const { member, day, purse, gains, isRefunded } of this.spends.toReversed()) {
      const perToken = gains.find((gain) => gain.pot === pot)?.perToken ?? 0;
      const owed = unpaid.get(member) ?? 0;
      if (this.day - day < RULES.holdingDays) left -= perToken * count(purse);
      else if (owed > 0 && !isRefunded) left -= perToken * purse.lent;
      if (!isRefunded) unpaid.set(member, owed - purse.lent);
    }
    return Math.floor(Math.max(0, left) / 100_000);
  }

  /** Cents by pot, unless they are below the minimum. */
  withdraw(pots: string[]): PayoutParts | undefined {
    const parts = new Map(pots.map((pot) => [pot, this.payableCents(pot)]));
    if ([...parts.values()].reduce((sum, cents) => sum + cents, 0) < RULES.minimumCents)
      return undefined;
    for (const [pot, cents] of parts) this.add(pot, -cents * 100_000);
    return parts;
  }

  restore(parts: PayoutParts): void {
    for (const [pot, cents] of parts) this.add(pot, cents * 100_000);
  }
}
