/** An affiliate's code and a campaign's name both go into links unescaped. */
export const CODE = /^[\w-]{3,30}$/;
export const CAMPAIGN = /^[\w-]{0,30}$/;

/** The advert ids that the site assigns by itself, which no affiliate may take as a code. */
export const OWN_ADVERTS = ['noadvertpp', 'googref', 'googref2', 'googref3'] as const;

/** How long after signing up a member's browser may still say who sent them. */
export const CLAIM_MS = 60 * 60 * 1000;

export function affiliateLink(origin: string, path: string, code: string, campaign = ''): string {
  return `${origin}${path}?${new URLSearchParams({ id: code, ...(campaign && { cmp: campaign }) }).toString()}`;
}
