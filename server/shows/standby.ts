import { sql } from 'kysely';
import { OK, toBit } from '#protocol/schemas.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import { showRoutes } from '#protocol/shows/routes.ts';
import { settingsOf, type User } from '#server/account/index.ts';
import { inRoom, type ShowParts } from './parts.ts';
import { pricesOf } from './prices.ts';
import { showsSettings } from './settings.ts';

export function serveStandby(parts: ShowParts): void {
  const { platform, account, room } = parts;
  const { db } = platform;
  const { standbyStudios, standbySites } = platform.settings(showsSettings);

  async function isAllowed(model: User, host: string | undefined): Promise<boolean> {
    const { hostname } = new URL(platform.originFor(host));
    if (standbySites.includes('*') || standbySites.includes(hostname)) return true;
    if (standbyStudios.length === 0) return false;
    const { rows } = await sql`
      select from studio_models
      where model_id = ${model.id} and slug = any(${standbyStudios}::text[])`.execute(db.root);
    return rows.length > 0;
  }

  account.router.handle(showRoutes.setUp, async ({ visitor: { user }, request }) => ({
    ...OK,
    prices: await pricesOf(db.root, user),
    standby_allowed: await isAllowed(user, request.headers.host),
    standby_enabled: settingsOf(user).standby_enabled === '1',
    standby_notifications_enabled: settingsOf(user).standby_notifications_enabled === '1',
  }));

  account.router.handle(showRoutes.setStandby, async ({ visitor: { user }, body, request }) => {
    if (body.standby_enabled && !(await isAllowed(user, request.headers.host)))
      throw showRefusals.standby_not_allowed();
    await inRoom(parts, user.id, async (tx, model) => {
      await account.updateSettings(tx, model.id, {
        standby_enabled: String(toBit(body.standby_enabled)),
        standby_notifications_enabled: String(toBit(body.standby_notifications_enabled)),
      });
      await room.setState(tx, model, { is_standby: body.standby_enabled });
    });
    return OK;
  });
}
