import { sideOf, SIDES, tikichatRoutes, type Standing } from '#protocol/match/tikichat.ts';
import { OK } from '#protocol/schemas.ts';
import { settingsOf, type User } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { block, describeMatch, leave } from './matches.ts';
import { inTurn, type MatchParts } from './parts.ts';
import { createQueue, type Person, type Place } from './queue.ts';

const kind = 'tikichat';

/** Free video chats between verified strangers. */
export function serveTikichat(parts: MatchParts): void {
  const { platform, account, access } = parts;
  const { router } = account;

  /** A model's blocked places and bans hold here too. */
  const isHiddenFrom = async (db: Reader, { user }: Person, viewer: Person): Promise<boolean> =>
    user.type === 'model' && (await access.denial(db, viewer, user, 'page')) !== undefined;

  const queue = createQueue(parts, {
    kind,
    choicesOf: () => SIDES,
    agree: async (db, first, second) =>
      (await isHiddenFrom(db, first, second)) || (await isHiddenFrom(db, second, first))
        ? undefined
        : { first_id: first.user.id, second_id: second.user.id },
  });

  const standingOf = async (user: User, { row, isWaiting }: Place): Promise<Standing> => ({
    ...OK,
    match: row ? await describeMatch(platform.db.root, row, user.id) : null,
    isWaiting,
  });

  router.handle(tikichatRoutes.next, async ({ visitor, body }) => {
    const { user } = visitor;
    await queue.admit(visitor);
    const place = await inTurn(platform, async (tx) => {
      if (settingsOf(user).tikichat_is_enabled !== '1')
        await account.updateSettings(tx, user.id, { tikichat_is_enabled: '1' });
      const otherId = await leave(parts, tx, kind, user.id);
      if (body.block && otherId) await block(tx, user.id, otherId);
      const side = sideOf(body.gender ?? user.gender);
      return queue.join(tx, visitor, { side, wants: body.filterGenderList });
    });
    return standingOf(user, place);
  });

  router.handle(tikichatRoutes.data, async ({ visitor }) => {
    await queue.admit(visitor);
    return standingOf(visitor.user, await queue.look(visitor));
  });

  router.handle(tikichatRoutes.stop, async ({ visitor }) => {
    await inTurn(platform, (tx) => leave(parts, tx, kind, visitor.user.id));
    return OK;
  });
}
