import Bowser from 'bowser';

export interface BrowserFacts {
  name: string;
  version: string;
  /** `desktop`, `mobile`, `tablet` or `tv`. */
  platform: string;
  language: string;
  hasWebp: boolean;
  hasWebRtc: boolean;
  isLowEndSamsung: boolean;
}

/** The Galaxy J and On ranges, and the A, M and F ranges below 20. */
const LOW_END_SAMSUNG = /\bSM-(J\d{3}|G5[357]\d|[AME][01]\d\d)/;

/** The smallest lossless WebP. Safari decodes the format but cannot encode it, so we load one. */
const ONE_PIXEL = 'data:image/webp;base64,UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==';

export function readUserAgent(
  userAgent: string,
): Pick<BrowserFacts, 'name' | 'version' | 'platform' | 'isLowEndSamsung'> {
  const { browser, platform } = Bowser.parse(userAgent || 'unknown');
  return {
    name: browser.name || 'unknown',
    version: browser.version ?? '',
    platform: platform.type ?? 'desktop',
    isLowEndSamsung: LOW_END_SAMSUNG.test(userAgent),
  };
}

/** Its parser is too large for the home page: import this file lazily. */
export async function detectBrowser(): Promise<BrowserFacts> {
  const picture = Object.assign(new Image(), { src: ONE_PIXEL });
  return {
    ...readUserAgent(navigator.userAgent),
    language: navigator.language,
    hasWebRtc: 'RTCPeerConnection' in globalThis,
    hasWebp: await picture.decode().then(
      () => true,
      () => false,
    ),
  };
}
