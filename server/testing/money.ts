import type { SpendType } from '#protocol/ledger/sources.ts';
import { payoutRoutes } from '#protocol/payouts/routes.ts';
import type { Refusal } from '#protocol/refusal.ts';
import { DAY } from '../platform/clock.ts';
import type { TestSite, TestUser } from './site.ts';

export const BANK = {
  method: 'iban',
  holder: 'Ada Example',
  iban: 'de89 3704 0044 0532 0130 00',
  bic: 'cobadeff',
} as const;

export const TAX_FORM = {
  form: 'w8ben',
  legal_name: 'Ada Example',
  address: '1 Example Street',
  country: 'DE',
  tax_id: 'TAX-4711',
  signature: 'Ada Example',
  certified: true,
} as const;

/** Moves the clock to the next midnight, so that no day ends while a test counts days. */
export const startNewDay = ({ platform: { clock } }: TestSite): void =>
  clock.advance(DAY - (clock.now() % DAY));

/** The code of the refusal, or `ok`. */
export const codeOf = (call: Promise<unknown>): Promise<string> =>
  call.then(
    () => 'ok',
    (error: Refusal) => error.code ?? Promise.reject(error),
  );

export async function preparePayee(payee: TestUser): Promise<TestUser> {
  await payee.call(payoutRoutes.saveDetails, { body: BANK });
  await payee.call(payoutRoutes.saveTaxForm, { body: TAX_FORM });
  return payee;
}

/** Has a member buy tokens and spend them all on a model, some days ago. */
export async function spendOn(
  { platform: { db, clock }, ledger }: TestSite,
  {
    buyer,
    model,
    tokens,
    daysAgo = 10,
    type = 'tip',
  }: { buyer: TestUser; model: TestUser; tokens: number; daysAgo?: number; type?: SpendType },
): Promise<number> {
  const common = { userId: buyer.user.id, tokens, at: clock.date(-daysAgo * DAY) };
  return db.transaction(async (tx) => {
    await ledger.mustPost(tx, { ...common, kind: 'issue', funding: 'paid', type: 'purchase' });
    const shares = ledger.sharesOf(type, model.user.id);
    return (await ledger.mustPost(tx, { ...common, kind: 'spend', type, shares })).transferId ?? 0;
  });
}
