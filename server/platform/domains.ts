import type { Mode } from './settings.ts';

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\]):\d+$/;

/** The domain in a Host header. */
export const domainOf = (host = ''): string => host.toLowerCase().replace(/\.?(:\d*)?$/, '');

/** The main site or a white-label, as a mail names it and links to it. */
export interface Site {
  name: string;
  url: string;
}

type NameAt = (domain: string) => string | undefined;

export interface Domains {
  /** The origin for addresses in the answer to a request with this Host header. */
  originFor: (host: string | undefined) => string;
  /** The domain of the white-label at this Host header, if there is one. */
  whiteLabelAt: (host: string | undefined) => string | null;
  /** The main site stands in for a domain that is no longer served. */
  siteAt: (domain: string | null) => Site;
  /** Names the domains that have a brand. They share the main one's scheme and port. */
  serveDomains: (nameAt: NameAt) => void;
}

/** Anyone can send any Host header, so one that is not known never gets into an address. */
export function createDomains(main: URL, mode: Mode, siteName: string): Domains {
  let nameAt: NameAt = () => undefined;

  function whiteLabelAt(host: string | undefined): string | null {
    const domain = domainOf(host);
    return domain !== main.hostname && nameAt(domain) !== undefined ? domain : null;
  }

  function originFor(host = ''): string {
    // The demo answers to every name of the loopback address, and cookies belong to one name.
    if (mode === 'demo' && LOOPBACK_HOST.test(host)) return `http://${host}`;
    const domain = whiteLabelAt(host);
    return domain ? `${main.protocol}//${domain}${main.port && `:${main.port}`}` : main.origin;
  }

  return {
    originFor,
    whiteLabelAt,
    siteAt(given) {
      const domain = whiteLabelAt(given ?? undefined) ?? main.hostname;
      return { name: nameAt(domain) ?? siteName, url: originFor(domain) };
    },
    serveDomains: (given) => void (nameAt = given),
  };
}
