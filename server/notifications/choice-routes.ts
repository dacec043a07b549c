import { sql } from 'kysely';
import * as z from 'zod/mini';
import { notificationRefusals } from '#protocol/notifications/refusals.ts';
import { notificationRoutes, type AlertChoices } from '#protocol/notifications/routes.ts';
import { defaultNotify, NOTIFICATION_KINDS, type Notify } from '#protocol/notifications/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { findUser, settingsOf, type User } from '#server/account/index.ts';
import { featuredChannel, featuredNotify, readChoices, roomTopic, writeChoice } from './choices.ts';
import type { NotificationParts } from './parts.ts';

export const UNSUBSCRIBE = 'unsubscribe';

export async function describeChoices(
  { platform }: NotificationParts,
  user: User,
  isSmsOffered: boolean,
): Promise<AlertChoices> {
  const chosen = await readChoices(platform.db.root, [user.id]);
  const settings = settingsOf(user);
  const choices = Object.fromEntries(
    NOTIFICATION_KINDS.map((kind) => [
      kind,
      kind === 'featured' ? featuredNotify(settings) : chosen(user.id, kind),
    ]),
  ) as AlertChoices['choices'];
  return { ...OK, choices, phone: settings.user_phone_number, isSmsOffered };
}

export function serveChoices(parts: NotificationParts, isSmsOffered: boolean): void {
  const { platform, account, access, room } = parts;
  const { db, signer } = platform;

  function checkPhone(user: User, before: Notify, after: Notify): void {
    if (!after.isSmsEnabled || before.isSmsEnabled) return;
    if (!isSmsOffered) throw notificationRefusals.sms_off();
    if (!settingsOf(user).user_phone_number) throw notificationRefusals.phone_missing();
  }

  room.extendRecord(async (reader, { user }, model) => {
    if (!user) return undefined;
    const chosen = await readChoices(reader, [user.id]);
    return { authUser: { notify: chosen(user.id, 'live', model.id) } };
  });

  account.router.handle(notificationRoutes.choices, ({ visitor }) =>
    describeChoices(parts, visitor.user, isSmsOffered),
  );

  account.router.handle(notificationRoutes.choose, async ({ visitor: { user }, body }) => {
    const { kind, notify } = body;
    const before = (await describeChoices(parts, user, isSmsOffered)).choices[kind];
    checkPhone(user, before, notify);
    const changed = await db.transaction(async (tx) => {
      if (kind === 'featured') {
        const featured_show_notification = featuredChannel(before, notify);
        return account.updateSettings(tx, user.id, { featured_show_notification });
      }
      await writeChoice(tx, user.id, kind, notify);
      return user;
    });
    return describeChoices(parts, changed, isSmsOffered);
  });

  account.router.handle(notificationRoutes.chooseForRoom, async ({ visitor, params, body }) => {
    const { user } = visitor;
    const model = await access.requireRoom(db.root, visitor, params.username, 'page');
    checkPhone(user, (await readChoices(db.root, [user.id]))(user.id, 'live', model.id), body);
    await db.transaction((tx) => writeChoice(tx, user.id, roomTopic(model.id), body));
    return { ...OK, notify: body };
  });

  account.router.handle(notificationRoutes.unsubscribe, async ({ query }) => {
    const userId = signer.open(UNSUBSCRIBE, query.token, z.number());
    const user = userId === undefined ? undefined : await findUser(db.root, userId);
    if (!user) throw notificationRefusals.unsubscribe_link_wrong();
    const off = { isEmailEnabled: false, isSmsEnabled: false };
    await db.transaction(async (tx) => {
      if (!featuredNotify(settingsOf(user)).isWebEnabled)
        await account.updateSettings(tx, user.id, { featured_show_notification: 'none' });
      const chosen = await readChoices(tx, [user.id]);
      for (const kind of NOTIFICATION_KINDS.filter((one) => defaultNotify(one).isEmailEnabled))
        await writeChoice(tx, user.id, kind, chosen(user.id, kind));
      await tx
        .updateTable('notification_choices')
        .set({ notify: sql`notify || ${JSON.stringify(off)}::jsonb` })
        .where('user_id', '=', user.id)
        .execute();
    });
    return OK;
  });
}
