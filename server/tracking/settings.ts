import * as z from 'zod/mini';
import type { TrackingConfig } from '#protocol/tracking/config.ts';
import { defineSettings, kinds, type ValuesOf } from '#server/platform/settings.ts';

export const trackingSettings = defineSettings({
  analytics: {
    env: 'FOOTLIGHT_ANALYTICS',
    about: 'Whether to count the page views, clicks and video time of visitors who agree.',
    schema: kinds.flag,
    default: 'false',
  },
  adverts: {
    env: 'FOOTLIGHT_ADVERT_IDS',
    about: 'Whether some visitors who agree, and came without an advert id, are given one by lot.',
    schema: kinds.flag,
    default: 'false',
  },
  tagPath: {
    env: 'FOOTLIGHT_ADVERT_TAG_PAGE',
    about: 'The path of the page on which visitors from search engines draw `googref3`.',
    schema: z.optional(z.string().check(z.startsWith('/', 'expected a path that starts with /'))),
  },
  pixelUrl: {
    env: 'FOOTLIGHT_PIXEL_URL',
    about: "An affiliate tracker's image, requested for visitors who agree and came by a link.",
    schema: z.optional(kinds.url),
  },
  popUnderUrl: {
    env: 'FOOTLIGHT_POPUNDER_URL',
    about: 'A page that opens at most once in 24 hours, for visitors who agree.',
    schema: z.optional(kinds.url),
  },
  popUnderDomains: {
    env: 'FOOTLIGHT_POPUNDER_DOMAINS',
    about: 'The domains on which that page opens. Without any, it never does.',
    schema: kinds.list,
  },
  fingerprintKey: {
    env: 'FOOTLIGHT_FINGERPRINT_KEY',
    about: 'A public key of Fingerprint, which then identifies the devices of members who agree.',
    schema: kinds.optionalText,
  },
  fingerprintScriptUrl: {
    env: 'FOOTLIGHT_FINGERPRINT_SCRIPT_URL',
    about: "The address of Fingerprint's agent, without the key.",
    schema: kinds.url,
    default: 'https://fpjscdn.net/v4',
  },
  fingerprintApiUrl: {
    env: 'FOOTLIGHT_FINGERPRINT_API_URL',
    about: "The address of Fingerprint's service in your key's region.",
    schema: kinds.url,
    default: 'https://api.fpjs.io',
  },
  fingerprintCacheSeconds: {
    env: 'FOOTLIGHT_FINGERPRINT_CACHE_SECONDS',
    about: 'For how long a browser keeps its result.',
    schema: kinds.integer(1, 86_400),
    default: '3600',
  },
  isFingerprintForced: {
    env: 'FOOTLIGHT_FINGERPRINT_ON_VPN',
    about: 'Whether members on a VPN are looked up too.',
    schema: kinds.flag,
    default: 'false',
  },
});

/** Null on a site with no tracker, which then asks its visitors nothing. */
export function trackersOf(values: ValuesOf<typeof trackingSettings>): TrackingConfig | null {
  const { popUnderUrl: url, popUnderDomains, fingerprintKey: key } = values;
  const domains = popUnderDomains.map((domain) => domain.toLowerCase());
  const trackers: TrackingConfig = {
    analytics: values.analytics,
    adverts: values.adverts ? { tagPath: values.tagPath ?? null } : null,
    pixelUrl: values.pixelUrl ?? null,
    popUnder: url ? { url, domains } : null,
    fingerprint: key
      ? {
          scriptUrl: `${values.fingerprintScriptUrl.replace(/\/$/, '')}/${encodeURIComponent(key)}`,
          apiUrl: values.fingerprintApiUrl,
          cacheSeconds: values.fingerprintCacheSeconds,
          isForced: values.isFingerprintForced,
        }
      : null,
  };
  return Object.values(trackers).some(Boolean) ? trackers : null;
}
