import getPort from 'get-port';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startBtcpayStandIn } from '#server/demo/stand-ins/btcpay.ts';
import { startCcbillStandIn } from '#server/demo/stand-ins/ccbill.ts';
import { startEpochStandIn } from '#server/demo/stand-ins/epoch.ts';
import { readSettings } from '#server/platform/settings.ts';
import { centsOf } from './biller.ts';
import { approvalDigest, createCcbill, formDigest } from './ccbill.ts';
import * as billers from './biller-settings.ts';
import { btcpaySignature } from './btcpay.ts';
import { createEpoch, epochDigest } from './epoch.ts';

const REAL = {
  FOOTLIGHT_CCBILL_ACCOUNT: '900000',
  FOOTLIGHT_CCBILL_SUBACCOUNT: '0001',
  FOOTLIGHT_CCBILL_FLEX_ID: 'abc-123',
  FOOTLIGHT_CCBILL_SALT: 'testsalt',
  FOOTLIGHT_CCBILL_WEBHOOK_SECRET: 'a-secret-of-enough-length',
};
const configure = (env) =>
  billers.ccbillConfigOf(readSettings(billers.ccbillSettings, env, 'production'), 'production');
const ccbill = createCcbill(configure(REAL));

test('the digests match their vectors', () => {
  expect(formDigest('9.99', '2', '840', 'testsalt')).toBe('a4f9c34fbf47fdcb33dbcb5235d43f70');
  expect(approvalDigest('1000000001', 'testsalt')).toBe('00b3e5fc4966c6997c3fa4071c66772b');
  expect(
    epochDigest(
      { transaction_id: '42', ans: 'Y123', email: '', pi_code: 'tok100', amount: '9.99' },
      'testkey',
    ),
  ).toBe('f9184f19f5769e8b78ba12ac9e65af66');
  expect(btcpaySignature('testsecret', '{"type":"InvoiceSettled","invoiceId":"inv1"}')).toBe(
    'sha256=fc0422f284c96056b156e6fa81d319dd85092f10837bb86fb5d585548d907760',
  );
});

test("a membership's form is signed with its recurring terms", async () => {
  const { url } = await ccbill.checkout(
    { id: 'o1', price_cents: 1995, currency: '840', membership: 'vip' },
    '',
  );
  expect(new URL(url).searchParams.get('formDigest')).toBe('c31de2d1d98e5e6bc43afe677bfbdbaa');
});

test('a payment token is charged with the backend login, and never without one', async () => {
  const standIn = await startCcbillStandIn({ siteUrl: `http://127.0.0.1:${await getPort()}` });
  onTestFinished(standIn.close);
  const charge = (env?) =>
    createCcbill(
      readSettings(billers.ccbillSettings, { ...standIn.env, ...env }, 'demo'),
      20_000,
    ).charge(
      { id: 'o1', price_cents: 1099, currency: '840' },
      { token: 'card_1', token_kind: 'payment_token' },
    );
  expect(await charge({ FOOTLIGHT_CCBILL_APP_SECRET: 'wrong' })).toEqual({
    declineCode: 'NMYRETRY',
  });
  expect(await charge()).toEqual({ saleId: expect.stringMatching(/^\d{19}$/) });
  standIn.setAnswer('NEXPIRED');
  expect(await charge()).toEqual({ declineCode: 'NEXPIRED' });
  standIn.setAnswer('silent');
  await expect(charge()).rejects.toThrow('did not answer');
  expect(standIn.books.charges).toEqual(['o1', 'o1', 'o1']);
});

test('Epoch refuses a test card, however well it is signed', () => {
  const epoch = createEpoch({ key: 'k', webhookSecret: 's', senders: ['192.0.2.1'] });
  const read = (ans) => {
    const sale = { ans, transaction_id: '1' };
    return epoch.readNotice({
      secret: 's',
      ip: '192.0.2.1',
      fields: { ...sale, epoch_digest: epochDigest(sale, 'k') },
    });
  };
  expect(read('Y123').kind).toBe('sale');
  expect(() => read('YGOODTEST')).toThrow('test card');
});

test.each([
  ['epoch', startEpochStandIn, /EPOCH_URL[^]*EPOCH_SENDERS[^]*EPOCH_METHODS/],
  ['btcpay', startBtcpayStandIn, /BTCPAY_URL .*stand-in/],
])("production refuses %s's stand-in", async (name, start, fault) => {
  const standIn = await start({ siteUrl: 'http://127.0.0.1' });
  await standIn.close();
  const values = readSettings(billers[`${name}Settings`], standIn.env, 'production');
  expect(() => billers[`${name}ConfigOf`](values, 'production')).toThrow(fault);
});

test('the checkout address is a signed FlexForm that names the order and not the buyer', async () => {
  const order = { id: 'o1', user_id: 7, price_cents: 999, currency: '840' };
  const url = new URL((await ccbill.checkout(order, 'https://cams.example')).url);
  expect(url.origin + url.pathname).toBe('https://api.ccbill.com/wap-frontflex/flexforms/abc-123');
  expect(Object.fromEntries(url.searchParams)).toEqual({
    ...{ clientSubacc: '0001', initialPrice: '9.99', initialPeriod: '2', currencyCode: '840' },
    ...{
      formDigest: 'a4f9c34fbf47fdcb33dbcb5235d43f70',
      order_id: 'o1',
      site: 'https://cams.example',
    },
  });
});

describe("a notice's sender", () => {
  const fields = {
    ...{ eventType: 'NewSaleSuccess', clientAccnum: '900000', clientSubacc: '0001' },
    ...{
      subscriptionId: '1000000001',
      dynamicPricingValidationDigest: '00b3e5fc4966c6997c3fa4071c66772b',
    },
  };
  const from = (ip) =>
    ccbill.readNotice({ secret: REAL.FOOTLIGHT_CCBILL_WEBHOOK_SECRET, ip, fields });

  test.each(['64.38.212.1', '64.38.215.254', '64.38.240.9', '::ffff:64.38.241.7'])(
    'may be %s',
    (ip) => {
      expect(from(ip)).toMatchObject({ kind: 'sale', reference: '1000000001' });
    },
  );
  test.each(['64.38.213.1', '127.0.0.1', '2001:db8::1', 'unknown'])('may not be %s', (ip) => {
    expect(() => from(ip)).toThrow('is not a listed sender');
  });
});

test('only a plain decimal is an amount', () => {
  expect(['10.99', '100', '20.9', '4.35'].map(centsOf)).toEqual([1099, 10_000, 2090, 435]);
  expect(['', '10,99', '-10.99', '1e2', '10.989'].map(centsOf)).toEqual(Array(5).fill(NaN));
});

test('CCBill is off without settings, and half of them is an error that names the rest', () => {
  expect(configure({})).toBeUndefined();
  expect(() => configure({ ...REAL, FOOTLIGHT_CCBILL_SALT: '' })).toThrow(
    'FOOTLIGHT_CCBILL_SALT is not set',
  );
});
