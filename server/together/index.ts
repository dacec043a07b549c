import { OK } from '#protocol/schemas.ts';
import {
  togetherChanged,
  togetherRefusals,
  togetherRoutes,
  type SharedVideo,
} from '#protocol/together/routes.ts';
import { findUser, type Member } from '#server/account/index.ts';
import type { Media } from '#server/media/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { RunningShow, ShowParts, Shows } from '#server/shows/index.ts';

export { togetherMigrations } from './tables.ts';

interface Call {
  visitor: Member;
  params: { username: string };
}

/** One of the site's videos, played in step for a private's buyer and model. */
export function createTogether(parts: ShowParts & { shows: Shows; media: Media }): void {
  const { platform, account, access, shows, media } = parts;
  const { db, clock, outbox } = platform;
  const close = (tx: Tx, showId: number) =>
    tx.deleteFrom('shared_videos').where('show_id', '=', showId).execute();

  async function requirePrivate(reader: Reader, { visitor, params }: Call): Promise<RunningShow> {
    const model = await access.requireRoom(reader, visitor, params.username, 'chat');
    const show = await shows.runningIn(reader, model.id);
    const isParty = show?.kind === 'private' && [model.id, show.buyerId].includes(visitor.user.id);
    if (isParty && (await shows.pricesOf(reader, model)).watch_together_enabled) return show;
    throw togetherRefusals.together_unavailable();
  }

  /** `work` gives the video that is then shared. */
  async function change(call: Call, work: (tx: Tx, showId: number) => Promise<number | null>) {
    const { modelId } = await requirePrivate(db.root, call);
    await shows.inRoom(modelId, async (tx) => {
      const { id, buyerId } = await requirePrivate(tx, call);
      const userIds = [modelId, buyerId ?? modelId];
      const media_id = await work(tx, id);
      outbox.publish(tx, channels.room(modelId), togetherChanged, { media_id }, { userIds });
    });
    return OK;
  }

  async function videoFor(visitor: Member, showId: number): Promise<SharedVideo | null> {
    const row = await db.root
      .selectFrom('shared_videos')
      .selectAll()
      .where('show_id', '=', showId)
      .executeTakeFirst();
    const owner = row && (await findUser(db.root, row.owner_id));
    if (!owner || (await access.denial(db.root, visitor, owner, 'page'))) return null;
    const { media_id, is_playing, seconds, moved_at } = row;
    const lent = await media.lendVideo(db.root, visitor, media_id);
    if (!lent) return null;
    const since = is_playing ? (clock.now() - moved_at.getTime()) / SECOND : 0;
    return { ...lent, media_id, is_playing, seconds: Math.min(seconds + since, lent.duration) };
  }

  account.router.handle(togetherRoutes.current, async (call) => ({
    ...OK,
    video: await videoFor(call.visitor, (await requirePrivate(db.root, call)).id),
  }));

  account.router.handle(togetherRoutes.choices, async (call) => {
    await requirePrivate(db.root, call);
    return { ...OK, videos: await media.playable(db.root, call.visitor) };
  });

  account.router.handle(togetherRoutes.choose, (call) =>
    change(call, async (tx, show_id) => {
      const { media_id } = call.body;
      await close(tx, show_id);
      if (media_id === null) return null;
      const video = (await media.playable(tx, call.visitor)).find(({ id }) => id === media_id);
      if (!video) throw togetherRefusals.together_video_unavailable();
      const start = { is_playing: true, seconds: 0, moved_at: clock.date() };
      await tx
        .insertInto('shared_videos')
        .values({ show_id, media_id, owner_id: video.user_id, ...start })
        .execute();
      return media_id;
    }),
  );

  account.router.handle(togetherRoutes.move, (call) =>
    change(call, async (tx, showId) => {
      const row = await tx
        .updateTable('shared_videos')
        .set({ ...call.body, moved_at: clock.date() })
        .where('show_id', '=', showId)
        .returning('media_id')
        .executeTakeFirst();
      return row?.media_id ?? null;
    }),
  );

  shows.onEnd((tx, { id }) => close(tx, id));
}
