import { localPathOr } from '#protocol/account/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { redirectRoutes } from '#protocol/verification/legal-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import { accountSettings } from '#server/account/index.ts';
import { HOUR, MINUTE } from '#server/platform/clock.ts';
import { fingerprint } from '#server/platform/signer.ts';
import type { Parts } from './parts.ts';

export const REDIRECT_KEY_MS = 10 * MINUTE;

/**
 * Gives a link that leads once to `target`. A provider sends people back by one, and so never
 * learns which room they were in. `host` is the request's Host header.
 */
export type IssueRedirect = (
  target: string,
  host: string | undefined,
) => Promise<{ key: string; url: string }>;

export function createRedirects({ platform, account }: Parts): IssueRedirect {
  const { db, clock, random, jobs } = platform;
  const { partnerDomains } = platform.settings(accountSettings);

  function isAllowed(target: string): boolean {
    if (localPathOr(target, '') === target) return true;
    const url = URL.canParse(target) ? new URL(target) : undefined;
    return (
      url?.href.startsWith(`https://${url.host}/`) === true && partnerDomains.includes(url.host)
    );
  }

  const issue: IssueRedirect = async (target, host) => {
    if (!isAllowed(target)) throw verificationRefusals.target_not_allowed({ field: 'target' });
    const key = random.token();
    await db.root
      .insertInto('redirect_keys')
      .values({ key_hash: fingerprint(key), target, expires_at: clock.date(REDIRECT_KEY_MS) })
      .execute();
    return { key, url: `${platform.originFor(host)}/redir/${key}` };
  };

  account.router.handle(redirectRoutes.issue, async ({ body, request }) => ({
    ...OK,
    ...(await issue(body.target, request.headers.host)),
  }));

  account.router.handle(redirectRoutes.verify, async ({ params }) => {
    const used = await db.root
      .deleteFrom('redirect_keys')
      .where('key_hash', '=', fingerprint(params.key))
      .where('expires_at', '>', clock.date())
      .returning('target')
      .executeTakeFirst();
    return { ...OK, verified: used !== undefined, url: used?.target ?? null };
  });

  jobs.every(HOUR, 'redirect keys', () =>
    db.root.deleteFrom('redirect_keys').where('expires_at', '<', clock.date()).execute(),
  );

  return issue;
}
