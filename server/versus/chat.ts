import { sql } from 'kysely';
import { CHAT_HISTORY_LENGTH } from '#protocol/room/rules.ts';
import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import { OK } from '#protocol/schemas.ts';
import { ANONYMOUS_LEVEL } from '#protocol/tips/rules.ts';
import { versusEvents, versusRequests } from '#protocol/versus/events.ts';
import type { SharedEntry } from '#protocol/versus/records.ts';
import { versusRoutes } from '#protocol/versus/routes.ts';
import { findUser, settingsOf, type User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels, type Audience } from '#server/platform/outbox.ts';
import type { Tip } from '#server/tips/index.ts';
import type { VersusParts } from './parts.ts';
import { joinedBattleOf, opponentIdOf } from './rows.ts';
import type { BattleRow } from './tables.ts';

type Said = Pick<SharedEntry, 'key' | 'username' | 'message' | 'tokens'> & { user: User };
export type ShareTips = (tx: Tx, row: BattleRow, modelId: number, tips: Tip[]) => Promise<void>;

const readersOf = (modelId: number): Audience => ({ room: { modelId, part: 'chat' } });

/**
 * Nobody writes to the shared chat itself. It repeats what is said in public in either room, so a
 * line has passed its own room's rules, and crosses over only if it passes the other's.
 */
export function shareChat(parts: VersusParts): ShareTips {
  const { platform, account, access, realtime, room, moderation } = parts;
  const { db, outbox } = platform;
  const { message: shared, clear } = versusEvents;

  async function share(tx: Tx, row: BattleRow, modelId: number, said: Said[]): Promise<void> {
    const opponentId = opponentIdOf(row, modelId);
    const userIds = said.map(({ user }) => user.id);
    const isWelcome = await moderation.welcomeIn(tx, opponentId, userIds);
    for (const { user, ...rest } of said) {
      const entry = {
        ...rest,
        battleId: row.id,
        is_model: rest.tokens === 0 && user.id === modelId,
      };
      outbox.publish(tx, channels.room(modelId), shared, { ...entry, room: 'own' });
      if (!isWelcome(user.id, entry.message)) continue;
      const abroad = { ...entry, room: 'opponent' } as const;
      outbox.publish(tx, channels.room(opponentId), shared, abroad, readersOf(modelId));
    }
  }

  room.followChat({
    async onLines(tx, modelId, lines) {
      const row = await joinedBattleOf(tx, modelId);
      if (!row) return;
      const said = lines.map(({ id, user, message }) => ({
        ...{ key: `message-${id}`, user, username: user.username, message, tokens: 0 },
      }));
      await share(tx, row, modelId, said);
    },
    async onWithdrawn(tx, modelId, userId) {
      const row = await joinedBattleOf(tx, modelId);
      const user = row && (await findUser(tx, userId));
      if (!user) return;
      const abroad = channels.room(opponentIdOf(row, modelId));
      // Here, all that they said goes. In the other room, only what they said here.
      await sql`
        update events set audience = '{"userIds": []}'
        where name = ${shared.name} and payload->>'username' = ${user.username}
          and (channel = ${channels.room(modelId)}
            or channel = ${abroad} and payload->>'room' = 'opponent')`.execute(tx);
      outbox.publish(tx, abroad, clear, { username: user.username }, readersOf(modelId));
    },
  });

  realtime.room.handle(versusRequests.moderate, ({ visitor: { user }, model }, change) => {
    if (!user) throw moderationRefusals.not_a_moderator();
    return moderation.moderate(user, model, change);
  });

  account.router.handle(versusRoutes.chat, async ({ visitor, params }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'chat');
    const row = await joinedBattleOf(db.root, model.id);
    const events = await realtime.readEvents(visitor, {
      ...{ channel: channels.room(model.id), names: [shared.name] },
      ...{ latest: true, limit: CHAT_HISTORY_LENGTH },
    });
    const { banned, silenced } = await moderation.barredIn(db.root, model, visitor.user);
    return {
      ...OK,
      history: events
        .map(([, payload]) => shared.payload.parse(payload))
        .filter(({ battleId }) => battleId === row?.id),
      bannedUsernameList: banned,
      silencedUsernameList: silenced,
    };
  });

  // A tip's comment is for the model who was tipped, and stays in their room's own chat.
  return (tx, row, modelId, tips) =>
    share(
      tx,
      row,
      modelId,
      tips.map(({ id, sender, tokens }) => {
        const isAnonymous = Number(settingsOf(sender).invisible_mode_level) >= ANONYMOUS_LEVEL;
        const username = isAnonymous ? '' : sender.username;
        return { key: `tip-${id}`, user: sender, username, message: '', tokens };
      }),
    );
}
