import { moderationEvents, moderationRequests } from '#protocol/moderation/events.ts';
import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import { roomModerationRoutes as routes } from '#protocol/moderation/room-routes.ts';
import { RANK, rankOf, type Mark } from '#protocol/moderation/room.ts';
import { OK } from '#protocol/schemas.ts';
import type { ModerationParts } from '../parts.ts';
import { guardChat, roomTermsOf } from './chat-guard.ts';
import type { Marks } from './marks.ts';
import { serveNotes } from './notes.ts';

/** Connects a room's marks to access, its page, its socket and the API. */
export function serveRoomModeration(parts: ModerationParts, marks: Marks): void {
  const { platform, access, realtime, room } = parts;
  const { db } = platform;
  const { router } = parts.account;
  guardChat(parts, marks);
  serveNotes(parts);

  access.addRule(async (reader, { user }, model, part) => {
    // Nearly everyone is let through without a query.
    if (part === 'page' || !user?.was_ever_removed || rankOf(user) >= RANK.staff) return undefined;
    const states = await marks.statesOf(reader, model.id, user.id);
    return (['banned', 'kicked'] as const).find((state) => states.includes(state));
  });

  realtime.room.onDenied(({ model, send }, reason) => {
    if (reason === 'banned' || reason === 'kicked')
      send(moderationEvents.banned, { room: model.username, kicked: reason === 'kicked' });
  });

  realtime.room.handle(moderationRequests.moderate, ({ visitor: { user }, model }, change) => {
    if (!user) throw moderationRefusals.not_a_moderator();
    return marks.moderate(user, model, change);
  });

  room.extendRecord(async (reader, { user }, model) => {
    const rows = await marks
      .inForce(reader, model.id)
      .innerJoin('users', 'users.id', 'user_id')
      .select(['username', 'state'])
      .where((row) =>
        row('state', 'in', ['moderator', 'silenced']).or('user_id', '=', user?.id ?? 0),
      )
      .orderBy('room_marks.created_at')
      .execute();
    const namesOf = (wanted: Mark): string[] =>
      rows.filter(({ state }) => state === wanted).map(({ username }) => username);
    const isInformed = (await marks.rankIn(reader, model, user)) >= RANK.moderator;
    return {
      chat: {
        moderatorUsernameList: namesOf('moderator'),
        // The whole list would tell everyone who 'A user' is.
        silencedUsernameList: namesOf('silenced').filter(
          (name) => isInformed || name === user?.username,
        ),
      },
      authUser: { isBanned: namesOf('banned').length > 0 },
    };
  });

  router.handle(routes.marks, async ({ visitor, params }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'chat');
    if ((await marks.rankIn(db.root, model, visitor.user)) < RANK.moderator)
      throw moderationRefusals.not_a_moderator();
    const rows = await marks
      .inForce(db.root, model.id)
      .innerJoin('users', 'users.id', 'user_id')
      .leftJoin('users as actor', 'actor.id', 'by_id')
      .select(['users.username', 'state', 'actor.username as by', 'room_marks.created_at', 'until'])
      .orderBy('room_marks.created_at', 'desc')
      .execute();
    return {
      ...OK,
      marks: rows.map((row) => ({
        ...row,
        created_at: row.created_at.toISOString(),
        until: row.until?.toISOString() ?? null,
      })),
    };
  });

  router.handle(routes.moderate, async ({ visitor, params, body }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'chat');
    await marks.moderate(visitor.user, model, body);
    return OK;
  });

  router.handle(routes.terms, async ({ visitor }) => ({
    ...OK,
    terms: await roomTermsOf(db.root, visitor.user.id),
  }));

  router.handle(routes.saveTerms, async ({ visitor, body }) => {
    const terms = [...new Set(body.terms.map((term) => term.toLowerCase()))];
    await db.root
      .insertInto('room_terms')
      .values({ model_id: visitor.user.id, terms })
      .onConflict((taken) => taken.column('model_id').doUpdateSet({ terms }))
      .execute();
    return { ...OK, terms };
  });
}
