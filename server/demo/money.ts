import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import type { SpendType } from '#protocol/ledger/sources.ts';
import { Refusal } from '#protocol/refusal.ts';
import type { Terms } from '#protocol/studios/records.ts';
import { findUserByName, hashPassword, insertUser, type User } from '#server/account/index.ts';
import type { App } from '#server/app.ts';
import type { Move } from '#server/ledger/index.ts';
import { saveDetails, saveTaxForm } from '#server/payouts/index.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';

const HISTORY_DAYS = 28;
const STUDIO_MODELS: Record<string, Terms> = {
  ivy_delacroix: { cut_percent: 30, studio_pays: true },
  freya_north: { cut_percent: 25, studio_pays: false },
  marco_bellini: { cut_percent: 20, studio_pays: true },
};
const EARNERS = ['demo_model', 'amara_gold', ...Object.keys(STUDIO_MODELS)];
const BUYERS = { copper_kite: 'US', paper_moon: 'DE', slow_comet: 'GB' };
const OTHER_SOURCES: SpendType[] = ['private', 'media', 'private', 'fanclub', 'spy'];
const PACK = {
  pack_id: '1_1000',
  tokens: 1000,
  price_cents: 10_000,
  currency: '840',
  biller: 'ccbill',
};

async function named(tx: Tx, username: string): Promise<User> {
  const user = await findUserByName(tx, username);
  if (!user) throw new Error(`The demo has no ${username}.`);
  return user;
}

async function addStudio(
  { studios, platform: { clock } }: App,
  tx: Tx,
  owner: User,
): Promise<void> {
  const since = clock.date(-(HISTORY_DAYS + 1) * DAY);
  const common = { owner_id: owner.id, created_at: since };
  const studio = await studios.add(tx, { ...common, name: 'Northlight' });
  const sub = await studios.add(tx, { ...common, name: 'Riviera' }, studio);
  for (const [username, terms] of Object.entries(STUDIO_MODELS)) {
    const place = { studio_id: studio.id, substudio_id: terms.studio_pays ? sub.id : null };
    const contract = await studios.invite(
      tx,
      { ...place, model_id: (await named(tx, username)).id },
      terms,
    );
    await studios.advance(tx, contract, { type: 'model.accept', terms });
  }
  await tx
    .updateTable('studio_contracts')
    .set({ started_at: since })
    .where('studio_id', '=', studio.id)
    .execute();
  const invited = {
    studio_id: studio.id,
    substudio_id: null,
    model_id: (await named(tx, 'demo_model2')).id,
  };
  await studios.invite(tx, invited, { cut_percent: 25, studio_pays: false });
}

/** Four weeks of spending that ends yesterday, each buyer buying a pack whenever they run short. */
async function addHistory(
  { ledger, platform: { clock } }: App,
  tx: Tx,
  buyers: User[],
): Promise<void> {
  const models: User[] = [];
  for (const username of EARNERS) models.push(await named(tx, username));
  const midnight = clock.now() - (clock.now() % DAY);
  const balances = new Map<number, number>();
  const moves: Move[] = [];

  for (let day = HISTORY_DAYS; day >= 1; day--) {
    for (const [place, model] of models.entries()) {
      const turn = day * 7 + place * 3;
      const types: SpendType[] = [
        'tip',
        ...(place === 0 ? OTHER_SOURCES.slice(day % 5, (day % 5) + 2) : []),
      ];
      for (const [rank, type] of types.entries()) {
        const userId = buyers[(turn + rank) % buyers.length]?.id ?? 0;
        const tokens = 20 + ((turn * 37 + rank * 53) % 130);
        const at = new Date(midnight - day * DAY + (12 + place) * HOUR);
        const balance = balances.get(userId) ?? 0;
        const bought = balance < tokens ? PACK.tokens : 0;
        if (bought)
          moves.push({
            kind: 'issue',
            funding: 'paid',
            type: 'purchase',
            userId,
            tokens: bought,
            at,
          });
        moves.push({
          kind: 'spend',
          type,
          userId,
          tokens,
          at,
          shares: ledger.sharesOf(type, model.id),
        });
        balances.set(userId, balance + bought - tokens);
      }
    }
  }

  const outcomes = await ledger.post(tx, moves);
  const orders = moves.flatMap(({ kind, userId, at = clock.date() }, index) => {
    const outcome = outcomes[index];
    if (kind !== 'issue' || !outcome?.ok) return [];
    const sale = { id: `demo${index}`, sale_id: `91200${index}`, transfer_id: outcome.transferId };
    const country = buyers.find(({ id }) => id === userId)?.country_code ?? '';
    return {
      ...PACK,
      ...sale,
      country,
      user_id: userId,
      status: 'paid' as const,
      created_at: at,
      paid_at: at,
    };
  });
  await tx.insertInto('orders').values(orders).execute();
  await tx
    .insertInto('tax_rates')
    .values({ country: 'GB', state: '', per_million: 200_000 })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const taxes = orders.map(({ id, country }) => ({
    order_id: id,
    country,
    state: '',
    cents: country === 'GB' ? Math.round(PACK.price_cents / 6) : 0,
  }));
  await tx.insertInto('sale_taxes').values(taxes).execute();
}

/** The IBAN is the one that standards use as their example. */
async function addPayee({ platform }: App, tx: Tx, { id }: User, name: string): Promise<void> {
  await saveDetails(platform, tx, id, {
    method: 'iban',
    holder: name,
    iban: 'GB82WEST12345698765432',
    bic: 'WESTGB2L',
  });
  const person = {
    legal_name: name,
    signature: name,
    address: '1 Example Street, London',
    country: 'GB',
  };
  await saveTaxForm(platform, tx, id, { ...person, form: 'w8ben', tax_id: '', certified: true });
}

/** A studio, a month of sales and earnings, and a payout request that waits for a run. */
export async function seedMoney(app: App): Promise<void> {
  const { db, clock } = app.platform;
  if (await findUserByName(db.root, 'copper_kite')) return;
  const passwordHash = await hashPassword(DEMO_PASSWORD);

  const asker = await db.transaction(async (tx) => {
    const created_at = clock.date(-(HISTORY_DAYS + 1) * DAY);
    const buyers: User[] = [];
    for (const [username, country_code] of Object.entries(BUYERS)) {
      const fields = {
        username,
        country_code,
        created_at,
        email: `${username}@example.com`,
        age_verified_at: created_at,
      };
      buyers.push(await insertUser(tx, fields, passwordHash));
    }
    const [owner, model] = [await named(tx, 'demo_studio'), await named(tx, 'amara_gold')];
    await addStudio(app, tx, owner);
    await addHistory(app, tx, buyers);
    await addPayee(app, tx, owner, 'Nora Light');
    await addPayee(app, tx, model, 'Amara Gold');
    return model;
  });
  // Settings other than the demo's own, such as a higher minimum, may refuse it.
  await app.payouts
    .exclusively((tx) => app.payouts.request(tx, asker))
    .catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
}
