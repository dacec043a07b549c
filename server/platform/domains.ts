import type { Mode } from './settings.ts';

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\]):\d+$/;

/** The domain in a Host header. */
export const domainOf = (host = ''): string => host.toLowerCase().replace(/\.?(:\d*)?$/, '');

export interface Domains {
  /** The origin for addresses in the answer to a request with this Host header. */
  originFor: (host: string | undefined) => string;
  /** Says which further domains are the site's. They share the main one's scheme and port. */
  serveDomains: (isOurs: (domain: string) => boolean) => void;
}

/** Anyone can send any Host header, so one that is not known never gets into an address. */
export function createDomains(main: URL, mode: Mode): Domains {
  let isOurs = (_domain: string): boolean => false;
  return {
    originFor(host = '') {
      // The demo answers to every name of the loopback address, and cookies belong to one name.
      if (mode === 'demo' && LOOPBACK_HOST.test(host)) return `http://${host}`;
      const domain = domainOf(host);
      if (!isOurs(domain)) return main.origin;
      return `${main.protocol}//${domain}${main.port && `:${main.port}`}`;
    },
    serveDomains: (given) => void (isOurs = given),
  };
}
