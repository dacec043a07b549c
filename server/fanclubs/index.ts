import { fanclubEvents } from '#protocol/fanclubs/events.ts';
import { fanclubRoutes, type ClubSettings } from '#protocol/fanclubs/routes.ts';
import type { FanLevel } from '#protocol/fanclubs/rules.ts';
import { OK } from '#protocol/schemas.ts';
import type { User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { readClub, saveClub, tellFans } from './clubs.ts';
import { levelOf, levelsOf } from './levels.ts';
import { serveMembers } from './member-routes.ts';
import type { FanclubParts } from './parts.ts';
import { publishPost, servePosts } from './posts.ts';
import { startRenewals } from './renewals.ts';

export { fanIdsOf, levelOf, levelsOf } from './levels.ts';
export { fanclubsMigrations } from './tables.ts';

export interface Fanclubs {
  save: (tx: Tx, model: User, club: ClubSettings) => Promise<void>;
  publish: (tx: Tx, model: User, post: { level: FanLevel; text: string }) => Promise<number>;
}

export function createFanclubs(parts: FanclubParts): Fanclubs {
  const { platform, account, room } = parts;
  const { db } = platform;
  serveMembers(parts);
  servePosts(parts);
  startRenewals(parts);

  account.extendIdentity(async (reader, { user }) => {
    const list = user ? await levelsOf(reader, user.id) : [];
    return { fanclub_membership_list: list, has_fans_subscription: list.length > 0 };
  });

  room.extendRecord(async (reader, { user }, model) => ({
    authUser: { fanclub: { membershipLevel: await levelOf(reader, user?.id, model.id) } },
  }));

  room.extendSettings(async (reader, model) => {
    const { enabled, description, prices, showsFans } = await readClub(reader, model.id);
    if (!enabled) return undefined;
    const { supporter: priceSupporter, insider: priceInsider, legend: priceLegend } = prices;
    return {
      fanclub: { enabled, description, priceSupporter, priceInsider, priceLegend },
      fans: { isShowButton: showsFans },
    };
  });

  room.onShowChange(async (tx, model, show, before) => {
    if (show !== 'private' && before !== 'private') return;
    await tellFans(
      platform,
      tx,
      { modelId: model.id, levels: ['legend'] },
      fanclubEvents.streamPrivate,
      {
        modelUsername: model.username,
        isPrivate: show === 'private',
      },
    );
  });

  account.router.handle(fanclubRoutes.settings, async ({ visitor: { user } }) => ({
    ...OK,
    club: await readClub(db.root, user.id),
  }));

  account.router.handle(fanclubRoutes.save, async ({ visitor: { user }, body: club }) => {
    await db.transaction((tx) => saveClub(parts, tx, user, club));
    return { ...OK, club };
  });

  return {
    save: (tx, model, club) => saveClub(parts, tx, model, club),
    publish: (tx, model, post) => publishPost(parts, tx, model, post),
  };
}
