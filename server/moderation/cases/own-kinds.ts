import { setTimeout as sleep } from 'node:timers/promises';
import { findUser, findUserByName, type User } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Stream } from '#server/stream/index.ts';
import { cutOff } from '../cut-off.ts';
import type { Captured, Reportable } from '../reportable.ts';
import type { Marks } from '../rooms/marks.ts';
import type { Target } from './cases.ts';
import type { Desk } from './desk.ts';
import { removalOfProfiles } from './profile-removal.ts';

const LINES_KEPT = 40;
/** A report is filed without a picture sooner than late. */
const STILL_WAIT_MS = 8000;

export const roomTarget = ({ id, username }: User): Target => ({
  ...{ kind: 'room', id: String(id), ownerId: id },
  ...{ title: `Room of ${username}`, path: `/${username}` },
});

export async function stillOf(stream: Stream, model: User): Promise<Captured['files']> {
  const late = sleep(STILL_WAIT_MS, undefined, { ref: false });
  const bytes = await Promise.race([stream.still(model.id), late]).catch(() => undefined);
  return bytes && [{ bytes, type: 'image/jpeg' }];
}

/** A room's chat up to a line, as moderators read it. */
async function transcriptOf(db: Reader, modelId: number, upTo?: number): Promise<string> {
  const lines = await db
    .selectFrom('chat_lines')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['username', 'message', 'chat_lines.created_at as at'])
    .where('model_id', '=', modelId)
    .where('chat_lines.id', '<=', upTo ?? Number.MAX_SAFE_INTEGER)
    .orderBy('chat_lines.id', 'desc')
    .limit(LINES_KEPT)
    .execute();
  return lines
    .reverse()
    .map(({ at, username, message }) => `${at.toISOString().slice(11, 19)} ${username}: ${message}`)
    .join('\n');
}

const profileOf = ({ username, display_name, tags, bio }: User): string =>
  [`${display_name} (${username})`, tags.join(', '), bio].filter(Boolean).join('\n');

const findLine = async (db: Reader, id: string) =>
  /^\d{1,15}$/.test(id)
    ? db.selectFrom('chat_lines').selectAll().where('id', '=', Number(id)).executeTakeFirst()
    : undefined;

/** Rooms, profiles and chat lines, whose areas lie below this one. */
export function addOwnKinds(desk: Desk, marks: Marks): void {
  const { platform, access, stream, room, reportables } = desk;
  const liveRoom: Reportable = {
    async capture(db, username, reporter) {
      const model = await findUserByName(db, username);
      if (model?.type !== 'model') return undefined;
      if (reporter && (await access.denial(db, reporter, model, 'page'))) return undefined;
      const { subject } = await db
        .selectFrom('users')
        .select(room.sql.subject.as('subject'))
        .where('id', '=', model.id)
        .executeTakeFirstOrThrow();
      const text = [profileOf(model), subject, await transcriptOf(db, model.id)];
      return {
        ...roomTarget(model),
        text: text.filter(Boolean).join('\n\n'),
        files: await stillOf(stream, model),
      };
    },
    takeDown: (tx, id) => cutOff(desk, tx, Number(id)),
    locate: (_db, { pathname }) => Promise.resolve(/^\/([\w-]+)\/?$/.exec(pathname)?.[1]),
  };

  const profile: Reportable = {
    ...removalOfProfiles(desk, desk.profileRemovals),
    async capture(db, username, reporter) {
      const user = await findUserByName(db, username);
      if (!user) return undefined;
      // A model who blocks the reporter's place does not exist for them.
      if (reporter && user.type === 'model' && (await access.denial(db, reporter, user, 'page')))
        return undefined;
      const bytes = user.avatar_file && (await platform.files.get(user.avatar_file));
      return {
        ...{ id: String(user.id), ownerId: user.id, text: profileOf(user) },
        title: `Account of ${user.username}`,
        path: user.type === 'model' ? `/${user.username}` : null,
        files: bytes ? [{ bytes, type: 'image/webp' }] : [],
      };
    },
    locate: (_db, { pathname }) => Promise.resolve(/^\/([\w-]+)\/bio\/?$/.exec(pathname)?.[1]),
  };

  const chatLine: Reportable = {
    async capture(db, id, reporter) {
      const line = await findLine(db, id);
      const model = line && (await findUser(db, line.model_id));
      if (!model || (reporter && (await access.denial(db, reporter, model, 'chat'))))
        return undefined;
      return {
        ...{ id: String(line.id), ownerId: line.user_id, path: `/${model.username}` },
        title: `Chat line in the room of ${model.username}`,
        text: await transcriptOf(db, model.id, line.id),
      };
    },
    async takeDown(tx, id) {
      const line = await findLine(tx, id);
      const sender = line && (await findUser(tx, line.user_id));
      if (sender) await marks.clearLines(tx, line.model_id, sender);
    },
  };

  reportables.set('room', liveRoom).set('profile', profile).set('chat_line', chatLine);
}
