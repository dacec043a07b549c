import type { User } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import type { Kit } from './kit.ts';
import type { TicketShows } from './limited.ts';
import { eachRoom } from './parts.ts';
import type { Privates } from './private.ts';
import { findShow, isIn, openSeats, openShows } from './rows.ts';
import type { Splits } from './split.ts';

interface Charts {
  privates: Privates;
  ticketShows: TicketShows;
  splits: Splits;
}

/** Brings the charts what no viewer or model does: deadlines, and news of the room's video. */
export function conduct(kit: Kit, { privates, ticketShows, splits }: Charts): void {
  const { platform, stream, room, meters } = kit;
  const { db, clock, jobs } = platform;

  const overdue = () =>
    db.root
      .selectFrom('shows')
      .select(['id', 'kind', 'model_id'])
      .where('deadline_at', '<=', clock.date());
  const deadlines = jobs.every(SECOND, 'show deadlines', async () => {
    await eachRoom(kit, await overdue().execute(), async (tx, { id, kind }, model) => {
      const event = { type: 'deadline.passed', nowMs: clock.now() } as const;
      const request = kind === 'private' && (await findShow(tx, kind, id));
      if (request) await privates.send(tx, model, request, event);
      const limited = kind === 'limited' && (await findShow(tx, kind, id));
      if (limited) await ticketShows.send(tx, model, limited, event);
      const split = kind === 'split' && (await findShow(tx, kind, id));
      if (split) await splits.send(tx, model, split, event);
    });
  });
  deadlines.onlyWhen(overdue);

  stream.onFlow((reports) => meters.report(['private', 'spy'], reports));

  stream.onCut(async (tx, model, { show }) => {
    if (!show) return;
    const { private: one, limited } = await openShows(tx, model.id);
    if (one?.id === show.id) await privates.send(tx, model, one, { type: 'cut.confirmed' });
    if (limited?.id === show.id)
      await ticketShows.send(tx, model, limited, { type: 'cut.confirmed' });
  });

  async function endWithBroadcast(tx: Tx, model: User): Promise<void> {
    if ((await stream.statusOf(tx, model.id)).status !== 'offline') return;
    const { private: one, limited } = await openShows(tx, model.id);
    if (one) await privates.send(tx, model, one, { type: 'private.end', reason: 'unpublish' });
    if (limited && isIn(limited, 'open'))
      await ticketShows.send(tx, model, limited, { type: 'show.end' });
    await splits.cancel(tx, model);
  }

  // In a transaction of its own, which can take the room's locks in their order. Should it be
  // lost, each chart's deadline has the same result.
  stream.onStatusChange(async (tx, { id }, { status }) => {
    if (status !== 'offline' || Object.keys(await openShows(tx, id)).length === 0) return;
    afterCommit(tx, () => {
      void eachRoom(kit, [{ model_id: id }], (own, _, model) => endWithBroadcast(own, model));
    });
  });

  // What is said within a show stays there. Spies are outside it.
  room.narrowChatWith(async (reader, modelId) => {
    const { private: one, limited } = await openShows(reader, modelId);
    if (!isIn(one ?? limited, 'open')) return undefined;
    const seats = await openSeats(reader, modelId).where('kind', '<>', 'spy').execute();
    return [modelId, ...seats.map(({ user_id }) => user_id)];
  });
}
