import type { ShowEnd } from '#protocol/shows/ticks.ts';
import { findUser } from '#server/account/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { concerns, eachRoom, type ShowParts } from '../parts.ts';
import type { Meters } from './index.ts';
import type { Meter } from './tables.ts';

/** Ends meters whose viewer has lost access. It gives the sweep that ends the overdue ones. */
export function watchMeters(parts: ShowParts, meters: Meters): () => Promise<void> {
  const { platform, account, access, stream } = parts;
  const { db, clock, jobs } = platform;
  const open = (reader: Reader) =>
    reader.selectFrom('meters').selectAll().where('ended_because', 'is', null);

  async function whyBarred(reader: Reader, meter: Meter): Promise<ShowEnd | undefined> {
    const login = { loginId: meter.login_id, ip: meter.ip, name: '' };
    const viewer = await account.visitors.refresh(reader, login);
    if (!viewer) return 'user_left';
    const model = await findUser(reader, meter.model_id);
    const denial = model ? await access.denial(reader, viewer, model, 'chat') : 'room_not_found';
    if (!denial) return undefined;
    if (denial === 'room_not_found') return 'unpublish';
    return denial === 'suspended' ? 'user_left' : 'model_ended';
  }

  async function review(userId?: number): Promise<void> {
    const concerned = await open(db.root).where(concerns(userId)).execute();
    const barred: (Meter & { reason: ShowEnd })[] = [];
    for (const meter of concerned) {
      const reason = await whyBarred(db.root, meter);
      if (reason) barred.push({ ...meter, reason });
    }
    await eachRoom(parts, barred, (tx, { id, reason }) => meters.stop(tx, id, reason));
  }

  access.onChange(review);
  // News on the bus can be lost. Video stops sooner than this, and billing with it.
  jobs.every(5 * MINUTE, 'meter access', () => review());

  const overdue = (reader: Reader) => open(reader).where('deadline_at', '<=', clock.date());

  return async () =>
    eachRoom(parts, await overdue(db.root).execute(), async (tx, { id }) => {
      const meter = await overdue(tx).where('id', '=', id).forUpdate().executeTakeFirst();
      if (!meter) return;
      if (meter.state === 'paused') return meters.setPaused(tx, id, false);
      if (meter.state === 'short') return meters.stop(tx, id, 'out_of_tokens');
      const { streamName } = await stream.statusOf(tx, meter.model_id);
      return meters.stop(tx, id, streamName ? 'user_left' : 'unpublish');
    });
}
