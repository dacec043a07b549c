import type { Pack } from '#protocol/billing/pack-routes.ts';
import { DEFAULT_CODE, type Prize } from '#protocol/promotions/routes.ts';
import type { App } from '#server/app.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Provider } from './controls.ts';
import { CARD_ANSWERS } from './stand-ins/biller.ts';
import { BTCPAY_ANSWERS, startBtcpayStandIn } from './stand-ins/btcpay.ts';
import { startCcbillStandIn } from './stand-ins/ccbill.ts';
import { startEpochStandIn } from './stand-ins/epoch.ts';

export interface DemoBillers {
  env: Record<string, string>;
  providers: Provider[];
  /** Stocks the shop, and lets memberships renew by the site's clock. */
  open: (app: App) => Promise<void>;
  close: () => Promise<void>;
}

const offer = (
  fields: Pick<Pack, 'id' | 'tokens' | 'price_cents' | 'audience' | 'advert_ids'>,
): Pack => ({
  ...{ is_on_sale: true, is_promoted: false, membership: null, perks: [] },
  ...fields,
});

const OFFERS = [
  offer({
    id: 'offer_welcome',
    tokens: 210,
    price_cents: 999,
    audience: 'first_purchase',
    advert_ids: ['welcome', 'xv300wo', 'xv300fco'],
  }),
  offer({
    id: 'offer_top',
    tokens: 1200,
    price_cents: 8000,
    audience: 'top_spender',
    advert_ids: [],
  }),
];

const prizes = (...pairs: [tokens: number, weight: number][]): string =>
  JSON.stringify(pairs.map(([tokens, weight]): Prize => ({ tokens, weight })));

const WHEELS = [
  ['promo', prizes([5, 30], [25, 15], [10, 25], [100, 2], [15, 20], [50, 8])],
  ['vault', prizes([1, 35], [10, 8], [2, 25], [25, 2], [3, 18], [5, 12])],
] as const;

async function stock({ platform: { db } }: App): Promise<void> {
  await db.transaction(async (tx) => {
    const added = await tx
      .insertInto('token_packs')
      .values(OFFERS)
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .execute();
    if (added.length === 0) return;
    await tx
      .updateTable('token_packs')
      .set({ is_on_sale: true })
      .where('membership', 'is not', null)
      .execute();
    const code = { max_uses: null, expires_at: null, is_active: true };
    await tx
      .insertInto('promo_codes')
      .values([
        { ...code, code: DEFAULT_CODE, tokens: 25, spins: 1 },
        { ...code, code: 'SPIN3', tokens: 0, spins: 3 },
      ])
      .execute();
    for (const [name, list] of WHEELS)
      await tx.updateTable('wheels').set({ prizes: list }).where('name', '=', name).execute();
  });
}

export async function startDemoBillers(siteUrl: string): Promise<DemoBillers> {
  let now = Date.now;
  const ccbill = await startCcbillStandIn({ siteUrl, now: () => now() });
  const epoch = await startEpochStandIn({ siteUrl });
  const btcpay = await startBtcpayStandIn({ siteUrl });
  return {
    env: { ...ccbill.env, ...epoch.env, ...btcpay.env },
    providers: [
      { name: 'ccbill', answers: CARD_ANSWERS, setAnswer: ccbill.setAnswer },
      { name: 'epoch', answers: CARD_ANSWERS, setAnswer: epoch.setAnswer },
      { name: 'btcpay', answers: BTCPAY_ANSWERS, setAnswer: btcpay.setAnswer },
    ],
    async open(app) {
      now = app.platform.clock.now;
      app.platform.jobs.every(MINUTE, 'stand-in renewals', ccbill.renewDue);
      await stock(app);
    },
    close: async () => void (await Promise.all([ccbill.close(), epoch.close(), btcpay.close()])),
  };
}
