import type { OWN_ADVERTS } from '../affiliates/rules.ts';

const CLICK_IDS = ['click_id', 'clickid', 'subid'];
const PASSED_ON = ['ad', 'cmp', 'prg', 'u1', 'u2', 'u3', 'u4'];

/** Only these are kept from an address, since others may hold a secret, such as a reset token. */
export const KEPT_PARAMETERS = ['id', 'type', 'promo', ...PASSED_ON, ...CLICK_IDS];

const SEARCH_ENGINE = /(^|\.)(google|bing|duckduckgo|yahoo|yandex|ecosia)(\.[a-z]{2,3}){1,2}$/;
const SMALL_SCREEN = 800;

export interface Visit {
  path: string;
  /** Empty when there is none. */
  referrerHost: string;
  screenWidth: number;
}

/** The advert id for a visit that came without one. Each chance is drawn by itself. */
export function drawAdvert(
  { path, referrerHost, screenWidth }: Visit,
  tagPath: string | null,
  random: () => number,
): (typeof OWN_ADVERTS)[number] | undefined {
  if (random() < 1 / 20) return 'noadvertpp';
  if (!SEARCH_ENGINE.test(referrerHost) || screenWidth > SMALL_SCREEN) return undefined;
  if (path === '/') return random() < 0.5 ? 'googref2' : undefined;
  if (random() >= 0.75) return undefined;
  return path === tagPath ? 'googref3' : 'googref';
}

/** The tracker learns which site sent the visitor, and never which room they opened. */
export function pixelAddress(
  pixelUrl: string,
  link: URLSearchParams,
  { referrerHost, siteHost }: { referrerHost: string; siteHost: string },
): string {
  const address = new URL(pixelUrl);
  const fixed = { a: link.get('id'), r: referrerHost, s: siteHost, t: link.get('type'), p: 'main' };
  for (const [name, value] of Object.entries(fixed)) address.searchParams.set(name, value ?? '');
  for (const name of [...PASSED_ON, ...CLICK_IDS.filter((one) => link.has(one))])
    address.searchParams.set(name, link.get(name) ?? '');
  return address.href;
}
