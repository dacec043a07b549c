import { expect, test } from 'vitest';
import {
  bonusOf,
  discountOf,
  isPremium,
  isQuickOneClick,
  isVip,
  suitsLowBalance,
  verifyPath,
} from './rules.ts';

const pack = { tokens: 100, amount: 10.99, discount: 0, membership: null, is_oneclick: true };

test('quick one-click is for plain packs of 50, 100 or 200 tokens', () => {
  expect([50, 100, 200, 210].map((tokens) => isQuickOneClick({ ...pack, tokens }))).toEqual([
    true,
    true,
    true,
    false,
  ]);
  for (const change of [
    { amount: 0 },
    { discount: 1 },
    { membership: 'vip' },
    { is_oneclick: false },
  ]) {
    expect(isQuickOneClick({ ...pack, ...change })).toBe(false);
  }
});

test('a low balance points to a pack of 200 or 210 tokens', () => {
  const goods = [
    { tokens: 200 },
    { tokens: 210 },
    { tokens: 100 },
    { tokens: 200, membership: 'vip' },
  ];
  expect(goods.map((change) => suitsLowBalance({ ...pack, ...change }))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test('a discount is measured from 10 tokens to the dollar, and never overstated', () => {
  expect([discountOf(300, 1099), bonusOf(300, 1099)]).toEqual([63, 191]);
  expect([discountOf(100, 1099), bonusOf(100, 1099), discountOf(0, 499)]).toEqual([0, 0, 0]);
});

test('every membership is premium, and two are VIP', () => {
  const all = ['vip', 'super_vip', 'premium', null];
  expect(all.map(isPremium)).toEqual([true, true, true, false]);
  expect(all.map(isVip)).toEqual([true, true, false, false]);
});

test('a discreet site verifies cards at a plain address', () => {
  expect([false, true].map(verifyPath)).toEqual(['/account/verify?type=ccbill', '/verify']);
});
