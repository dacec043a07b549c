import { openingRefusals } from '#protocol/opening/refusals.ts';
import { openingRoutes } from '#protocol/opening/routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import { languageOf } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { serveFirstAdmin } from './first-admin.ts';
import { guidanceOf } from './guidance.ts';
import type { OpeningParts } from './parts.ts';
import { isOpen, progressOf, reach } from './progress.ts';

export { adminFields } from './first-admin.ts';
export { reach } from './progress.ts';

export interface Opening {
  /** Lines for the operator's terminal. */
  guidance: () => Promise<string[]>;
}

/** A new site takes no sign-ups until an admin has gone through the guide and opened it. */
export function createOpening(parts: OpeningParts): Opening {
  const { platform, account } = parts;
  const { db, mailer, config } = platform;
  const { router, audit } = account;

  // A site never closes again, so the database is asked only until it has opened.
  let hasOpened = false;
  const isClosed = async (reader: Reader): Promise<boolean> =>
    !(hasOpened ||= await isOpen(platform, reader));
  account.extendIdentity(async (reader) =>
    (await isClosed(reader)) ? { is_site_closed: true } : {},
  );
  account.screenSignUpsWith(async (reader) => {
    if (await isClosed(reader)) throw openingRefusals.site_not_open();
  });

  serveFirstAdmin(parts);

  router.handle(openingRoutes.progress, async () => ({
    ...OK,
    ...(await progressOf(parts, db.root)),
  }));

  router.handle(openingRoutes.testMail, async ({ visitor: { user } }) => {
    const site = config.siteName;
    await mailer
      .sendNow({
        to: user.email,
        language: languageOf(user),
        subject: phrase`A test mail from ${site}`,
        text: phrase`Mail works. If this went to your spam folder, check your domain’s SPF and DKIM records.`,
      })
      .catch(({ message }: Error) => {
        throw openingRefusals.test_mail_failed({ cause: message });
      });
    await db.transaction((tx) => reach(platform, tx, 'mail'));
    return OK;
  });

  router.handle(openingRoutes.review, ({ visitor, body }) =>
    db.transaction(async (tx) => {
      await reach(platform, tx, body.step);
      await audit(tx, { actor: visitor.user, action: 'opening.review', details: body });
      return OK;
    }),
  );

  router.handle(openingRoutes.open, ({ visitor, body }) =>
    db.transaction(async (tx) => {
      const { isOpen, blockers } = await progressOf(parts, tx);
      if (isOpen) return OK;
      if (!blockers.every((step) => body.despite.includes(step)))
        throw openingRefusals.opening_blocked();
      await reach(platform, tx, 'open');
      const details = { despite: blockers };
      await audit(tx, { actor: visitor.user, action: 'opening.open', details });
      return OK;
    }),
  );

  return { guidance: () => guidanceOf(parts) };
}
