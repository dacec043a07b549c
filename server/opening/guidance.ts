import type { OpeningStep, Progress } from '#protocol/opening/routes.ts';
import { setUpLink } from './first-admin.ts';
import type { OpeningParts } from './parts.ts';
import { progressOf } from './progress.ts';

const TO_DO: Record<OpeningStep, (progress: Progress) => string> = {
  mail: ({ mailServer }) =>
    mailServer ? 'Mail: send a test mail.' : 'Mail: set FOOTLIGHT_SMTP_URL.',
  biller: () => 'Biller: set up CCBill, Epoch or BTCPay Server, as in docs/billers.md.',
  ageRules: () => 'Age rules: review them.',
  legal: ({ missingLegal }) => `Legal texts: publish ${missingLegal.join(', ')}.`,
  custodian: () => 'Custodian: set FOOTLIGHT_CUSTODIAN_NAME and FOOTLIGHT_CUSTODIAN_ADDRESS.',
  packs: ({ packsOnSale }) =>
    packsOnSale > 0 ? 'Packs: review the prices.' : 'Packs: offer one that your biller can sell.',
};

/** What `footlight serve` prints. Nothing, once the site is open and every step is done. */
export async function guidanceOf(parts: OpeningParts): Promise<string[]> {
  const { platform } = parts;
  const progress = await progressOf(parts, platform.db.root);
  const { isOpen, blockers } = progress;
  if (isOpen && blockers.length === 0) return [];
  const link = await setUpLink(platform);
  const standing = isOpen ? 'The site is open.' : 'The site is not open: nobody can sign up.';
  return [
    blockers.length > 0 ? `${standing} Still to do:` : standing,
    ...blockers.map((step) => `  - ${TO_DO[step](progress)}`),
    link
      ? `Create the first admin within a day at ${link}`
      : `An admin goes on at ${platform.url}/admin/opening`,
  ];
}
