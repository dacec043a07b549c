import { phrase } from '#protocol/phrase.ts';
import { mailLetter, type User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';

const NEWS = {
  requested: phrase`Your account will be deleted, as you asked. Subscriptions and automatic payments have stopped. Until the day shown here you can still keep it. If you did not ask for this, keep it and change your password.`,
  unsettled: phrase`Your account cannot be deleted yet, as earnings, a debt, an order or a contract is still open. It will be deleted once that is settled. See what is open here.`,
  cancelled: phrase`Your account will not be deleted. Subscriptions and automatic payments that were stopped stay off.`,
  closed: phrase`Your account has been deleted. Records of payments and consents, and those of a performer, are kept locked away for as long as the law requires. This is our last mail.`,
  exported: phrase`A copy of your data was requested. If that was not you, change your password and write to support.`,
};

export function mailNews(
  platform: Platform,
  tx: Tx,
  user: User,
  news: keyof typeof NEWS,
): Promise<void> {
  const hasLink = news === 'requested' || news === 'unsettled';
  return mailLetter(platform, tx, user, {
    subject: phrase`About your account`,
    paragraphs: (url) => (hasLink ? [NEWS[news], `${url}/account/data`] : [NEWS[news]]),
  });
}
