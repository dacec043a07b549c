import { randomInt } from 'node:crypto';
import { notificationRefusals } from '#protocol/notifications/refusals.ts';
import { notificationRoutes } from '#protocol/notifications/routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import { languageOf } from '#server/account/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { inLanguage } from '#server/platform/phrasebooks.ts';
import type { QueueAlerts } from './alert-queue.ts';
import { describeChoices } from './choice-routes.ts';
import type { NotificationParts } from './parts.ts';

const CODE_MS = 10 * MINUTE;
const GUESSES = { count: 5, seconds: 600 };
const CODES_PER_NUMBER = { count: 5, seconds: 86_400 };

/** A number gets alerts only once its owner has typed the code that was sent to it. */
export function servePhone(
  parts: NotificationParts,
  queue: QueueAlerts,
  isSmsOffered: boolean,
): void {
  const { platform, account } = parts;
  const { db, clock, signer, limiter } = platform;
  const hashOf = (userId: number, code: string): string =>
    signer.digest('phone code', `${userId} ${code.trim()}`);

  account.router.handle(notificationRoutes.addPhone, async ({ visitor: { user }, body }) => {
    if (!isSmsOffered) throw notificationRefusals.sms_off();
    const phone = body.phone.replace(/[\s().-]/g, '').replace(/^00/, '+');
    if (!/^\+[1-9]\d{6,14}$/.test(phone))
      throw notificationRefusals.phone_invalid({ field: 'phone' });
    await limiter.take(`phone:${signer.digest('phone', phone)}`, CODES_PER_NUMBER);
    const code = String(randomInt(100_000, 1_000_000));
    const row = { phone, code_hash: hashOf(user.id, code), expires_at: clock.date(CODE_MS) };
    await db.transaction(async (tx) => {
      await tx
        .insertInto('phone_codes')
        .values({ user_id: user.id, ...row })
        .onConflict((conflict) => conflict.column('user_id').doUpdateSet(row))
        .execute();
      const text = inLanguage(languageOf(user), phrase`Your code is ${code}.`);
      await queue(tx, [{ channel: 'sms', recipient: phone, body: text }]);
    });
    return OK;
  });

  account.router.handle(notificationRoutes.confirmPhone, async ({ visitor: { user }, body }) => {
    await limiter.take(`phone code:${user.id}`, GUESSES);
    const changed = await db.transaction(async (tx) => {
      const proven = await tx
        .deleteFrom('phone_codes')
        .where('user_id', '=', user.id)
        .where('code_hash', '=', hashOf(user.id, body.code))
        .where('expires_at', '>', clock.date())
        .returning('phone')
        .executeTakeFirst();
      if (!proven) throw notificationRefusals.phone_code_wrong({ field: 'code' });
      return account.updateSettings(tx, user.id, { user_phone_number: proven.phone });
    });
    return describeChoices(parts, changed, isSmsOffered);
  });

  account.router.handle(notificationRoutes.removePhone, async ({ visitor: { user } }) => {
    const changed = await db.transaction((tx) =>
      account.updateSettings(tx, user.id, { user_phone_number: '' }),
    );
    return describeChoices(parts, changed, isSmsOffered);
  });
}
