import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { MediaDetails } from '#protocol/media/manager-routes.ts';
import { findUserByName, type User } from '#server/account/index.ts';
import type { App } from '#server/app.ts';
import { streamSettings } from '#server/stream/index.ts';
import { offlinePictureFor } from './art/index.ts';
import { PERSONAS, type Persona } from './personas.ts';
import { loopOf } from './rooms.ts';

interface Item extends Partial<MediaDetails> {
  by: string;
  name: string;
  /** How many. Without it, the item is a video. */
  pictures?: number;
  isMuted?: boolean;
  /** Left for the demo's moderator to decide on. */
  staysInReview?: boolean;
}

/** The site is ready once these are on sale. */
// prettier-ignore
const FIRST: Item[] = [
  { by: 'demo_live', name: 'Encore: the midnight number', token_price: 50, is_exclusive: true, description: 'The song that closes every show, from the best seat in the house.' },
  { by: 'demo_live', name: 'Opening night', pictures: 3, token_price: 30, fanclub_access_level: 'insider', description: 'Three lighting cues that did not make the final show.' },
];

// prettier-ignore
const LATER: Item[] = [
  { by: 'luna_marlowe', name: 'Moonrise over the ridge', token_price: 0, is_free_no_auth: true, description: 'The view from the reading chair.' },
  { by: 'nova_sinclair', name: 'Under the mirrorball', pictures: 4, token_price: 45, is_cover_clear: true, fanclub_access_level: 'supporter' },
  { by: 'dante_rios', name: 'Sunset warm-up', token_price: 0, isMuted: true, description: 'Bring your own music.' },
  { by: 'coral_quinn', name: 'Postcards from the reef', pictures: 3, token_price: 0, is_free_no_auth: true },
  { by: 'akira_neon', name: 'Skyline session', token_price: 80, is_exclusive: true, fanclub_access_level: 'legend' },
  { by: 'mika_and_jo', name: 'A night of northern lights', token_price: 0, is_free_no_auth: true },
  { by: 'saffron_lee', name: 'Lantern festival', pictures: 3, token_price: 25, is_cover_clear: true },
  { by: 'ivy_delacroix', name: 'Greenhouse studies', pictures: 2, token_price: 20, staysInReview: true },
];

const PALETTES: Persona['palette'][] = ['cobalt', 'ember', 'orchid', 'lagoon'];
const SELLERS_TO_ORDER = ['demo_live', 'luna_marlowe', 'nova_sinclair', 'dante_rios'];

async function filesFor(app: App, item: Item, persona: Persona, model: User): Promise<string[]> {
  const { platform, media } = app;
  const about = { userId: model.id, use: 'media' };
  const ids: string[] = [];
  for (const palette of PALETTES.slice(0, item.pictures ?? 0)) {
    const bytes = await offlinePictureFor({ ...persona, palette, username: item.name + palette });
    ids.push((await media.uploads.add({ ...about, filename: `${palette}.webp` }, { bytes })).id);
  }
  if (item.pictures) return ids;

  const { ffmpeg } = platform.settings(streamSettings);
  const loop = await loopOf(app, persona, ffmpeg);
  const path = join(platform.folder.path, 'loops', `${persona.username}-clip.mp4`);
  const options = ['-y', '-nostdin', '-stream_loop', '2', '-i', loop, '-c', 'copy'];
  await promisify(execFile)(ffmpeg, [...options, ...(item.isMuted ? ['-an'] : []), path]);
  const { id } = await media.uploads.add({ ...about, filename: 'clip.mp4' }, { path });
  await media.uploads.processQueued('video');
  return [id];
}

/** Sends an item through the real processing and review, unless the demo already has it. */
async function addItem(app: App, item: Item): Promise<void> {
  const { db } = app.platform;
  const { by, pictures, isMuted, staysInReview, ...details } = item;
  const persona = PERSONAS.find(({ username }) => username === by);
  const model = await findUserByName(db.root, by);
  const known = await db.root
    .selectFrom('media')
    .select('id')
    .where((row) => row.and({ user_id: model?.id ?? 0, name: item.name }))
    .executeTakeFirst();
  if (!persona || !model || known) return;

  const upload_ids = await filesFor(app, item, persona, model);
  await db.transaction(async (tx) => {
    const fields = { token_price: 0, tags: persona.tags, is_listed: true, ...details };
    await app.media.create(tx, model, fields, { upload_ids, performers: [] });
    for (const id of staysInReview ? [] : upload_ids)
      await app.media.uploads.advance(tx, id, { type: 'review.approve' });
  });
}

/** A few models sell to order, and sell all their media at once. */
export async function seedOffers({ platform: { db }, account }: App): Promise<void> {
  for (const [place, username] of SELLERS_TO_ORDER.entries()) {
    const model = await findUserByName(db.root, username);
    if (!model) continue;
    await db.transaction(async (tx) => {
      const isNew = await tx
        .insertInto('order_offers')
        .values({
          model_id: model.id,
          sells_custom: true,
          custom_price: 300,
          custom_minutes: 3,
          rating_price: 60 + 20 * place,
        })
        .onConflict((same) => same.doNothing())
        .returning('model_id')
        .executeTakeFirst();
      if (!isNew) return;
      await tx
        .insertInto('media_shops')
        .values({
          user_id: model.id,
          sells_all: true,
          sell_all_percent_off: 20,
          is_watermarked: false,
        })
        .onConflict((same) => same.doNothing())
        .execute();
      await account.updateSettings(tx, model.id, {
        sell_snapchat: 'YES',
        sell_snapchat_username: `not.real.${place}`,
        is_dickrating_media_enabled: '1',
      });
    });
  }
}

/** Makes the media once the server runs. A demo with one live room has only that room's. */
export function seedMedia(
  app: App,
  liveRooms: number,
  stopping: AbortSignal,
): { first: Promise<void>; all: Promise<void> } {
  async function addAll(items: Item[]): Promise<void> {
    for (const item of items) {
      if (stopping.aborted) return;
      await addItem(app, item).catch((error: unknown) => {
        if (!stopping.aborted) app.platform.log.warn({ err: error }, 'demo media was not made');
      });
    }
  }
  const first = addAll(liveRooms > 0 ? FIRST : []);
  return { first, all: first.then(() => addAll(liveRooms > 1 ? LATER : [])) };
}
