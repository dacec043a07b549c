import { expect, test } from 'vitest';
import { drawAdvert, pixelAddress } from './adverts.ts';
import { deviceFaultOf, isWatchedStep } from './rules.ts';
import { variantOf } from './variants.ts';

const fromSearch = { path: '/ruby', referrerHost: 'www.google.co.uk', screenWidth: 800 };

test.each([
  [{}, [0.049], 'noadvertpp'],
  [{}, [0.05, 0.749], 'googref'],
  [{}, [0.05, 0.75], undefined],
  [{ path: '/' }, [0.5, 0.499], 'googref2'],
  [{ path: '/' }, [0.5, 0.5], undefined],
  [{ path: '/tag' }, [0.5, 0.749], 'googref3'],
  [{ screenWidth: 801 }, [0.5, 0], undefined],
  [{ referrerHost: 'google.reviews.example' }, [0.5, 0], undefined],
])('%j with the draws %j gets %s', (visit, draws, advert) => {
  expect(drawAdvert({ ...fromSearch, ...visit }, '/tag', () => draws.shift())).toBe(advert);
});

test("the pixel carries the link's parameters, and no others", () => {
  const link = new URLSearchParams('id=a%26b&cmp=spring&u2=x&subid=7&type=register&token=secret');
  const hosts = { referrerHost: 'blog.example', siteHost: 'site.example' };
  const { searchParams } = new URL(pixelAddress('https://pixel.example/p?own=1', link, hosts));
  expect(Object.fromEntries(searchParams)).toEqual({
    ...{ own: '1', a: 'a&b', ad: '', cmp: 'spring', subid: '7', p: 'main', prg: '' },
    ...{ r: 'blog.example', s: 'site.example', t: 'register', u1: '', u2: 'x', u3: '', u4: '' },
  });
});

test('ten variants hold ten remainders each', () => {
  expect([100, 109, 110, 1299].map(variantOf)).toEqual([0, 0, 1, 9]);
});

test('only steps forward of under ten seconds count as watched', () => {
  expect([-1, 0, 250, 9999, 10_000].filter(isWatchedStep)).toEqual([250, 9999]);
});

test('an unknown failure of the device check is a failed request', () => {
  expect([{ code: 'csp_block' }, { code: 'new' }, null].map(deviceFaultOf)).toEqual([
    'policy_block',
    'request_failed',
    'request_failed',
  ]);
});
