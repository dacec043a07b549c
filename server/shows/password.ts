import { hash, verify } from '@node-rs/argon2';
import { OK } from '#protocol/schemas.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import { showRoutes } from '#protocol/shows/routes.ts';
import { addressKey, isSiteModerator, settingsOf, type Visitor } from '#server/account/index.ts';
import type { ShowParts } from './parts.ts';
import { showsSettings } from './settings.ts';

/** A guest's name stays with their browser. */
const keyOf = ({ user, name }: Visitor): string => (user ? String(user.id) : name);

/** Lets a model lock the room. Each new password has a new id, so no old unlock fits it. */
export function servePasswords({ platform, account, access }: ShowParts): void {
  const { db, limiter, random } = platform;
  const { passwordRate } = platform.settings(showsSettings);

  account.prepareSettings(async (user, { cam_password: password }) => {
    if (!password || password === settingsOf(user).cam_password) return {};
    const row = { id: random.token(12), model_id: user.id, hash: await hash(password.normalize()) };
    await db.root.insertInto('cam_passwords').values(row).execute();
    return { cam_password: row.id };
  });

  account.onSettingsChange(async (tx, user, { cam_password: id }) => {
    if (id === undefined) return;
    await tx
      .deleteFrom('cam_passwords')
      .where('model_id', '=', user.id)
      .where('id', '<>', id)
      .execute();
  });

  access.addRule(async (reader, visitor, model, part) => {
    const id = settingsOf(model).cam_password;
    const isExempt = visitor.user?.id === model.id || isSiteModerator(visitor.user);
    if (id === '' || part === 'page' || isExempt) return undefined;
    const unlock = await reader
      .selectFrom('cam_unlocks')
      .select('visitor')
      .where('password_id', '=', id)
      .where('visitor', '=', keyOf(visitor))
      .executeTakeFirst();
    return unlock ? undefined : 'password_required';
  });

  account.router.handle(showRoutes.unlock, async ({ visitor, params, body }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'page');
    const id = settingsOf(model).cam_password;
    if (id === '') return OK;
    const counters = [keyOf(visitor), addressKey(visitor.ip)].map(
      (who) => `room password:${id}:${who}`,
    );
    for (const counter of counters) await limiter.take(counter, passwordRate);
    const inForce = db.root.selectFrom('cam_passwords').where('id', '=', id);
    const stored = await inForce.select('hash').executeTakeFirst();
    if (!stored || !(await verify(stored.hash, body.password.normalize())))
      throw showRefusals.wrong_room_password({ field: 'password' });

    for (const counter of counters) await limiter.giveBack(counter);
    await db.transaction(async (tx) => {
      await tx
        .insertInto('cam_unlocks')
        .expression(
          inForce.select((row) => ['id', row.val(keyOf(visitor)).as('visitor')]).forShare(),
        )
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      if (visitor.user) access.factsChanged(tx, visitor.user.id);
    });
    return OK;
  });
}
