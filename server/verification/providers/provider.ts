import type { HostedMethod } from '#protocol/verification/age-routes.ts';
import type { Happening } from '../age/checks.ts';

export interface Session {
  reference: string;
  /** The page that the member goes to. */
  url: string;
  /** Needed again to ask for the result. It is stored encrypted. */
  credential?: string;
}

/** A provider that checks a viewer's age on a page of its own. */
export interface AgeProvider {
  start: (check: { id: string; method: HostedMethod; returnUrl: string }) => Promise<Session>;
  /** Undefined while there is no result yet. */
  resultOf: (check: {
    id: string;
    reference: string;
    credential?: string;
  }) => Promise<Happening | undefined>;
}
