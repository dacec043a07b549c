import { describe, expect, test } from 'vitest';
import { readSettings } from '#server/platform/settings.ts';
import { centsOf } from './biller.ts';
import { approvalDigest, createCcbill, formDigest } from './ccbill.ts';
import { billingSettings, ccbillConfigOf } from './settings.ts';

const REAL = {
  FOOTLIGHT_CCBILL_ACCOUNT: '900000',
  FOOTLIGHT_CCBILL_SUBACCOUNT: '0001',
  FOOTLIGHT_CCBILL_FLEX_ID: 'abc-123',
  FOOTLIGHT_CCBILL_SALT: 'testsalt',
  FOOTLIGHT_CCBILL_WEBHOOK_SECRET: 'a-secret-of-enough-length',
};
const configure = (env) =>
  ccbillConfigOf(readSettings(billingSettings, env, 'production'), 'production');
const ccbill = createCcbill(configure(REAL));

test('the digests match their vectors', () => {
  expect(formDigest('9.99', '2', '840', 'testsalt')).toBe('a4f9c34fbf47fdcb33dbcb5235d43f70');
  expect(approvalDigest('1000000001', 'testsalt')).toBe('00b3e5fc4966c6997c3fa4071c66772b');
});

test('the checkout address is a signed FlexForm that names the order and not the buyer', () => {
  const order = { id: 'o1', user_id: 7, price_cents: 999, currency: '840' };
  const url = new URL(ccbill.checkoutUrl(order, 'https://cams.example'));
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
