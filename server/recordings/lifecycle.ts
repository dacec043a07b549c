import type { Updateable } from 'kysely';
import { recordingMachine, type RecordingEvent } from '#machines/recordings/recording.machine.ts';
import { phrase } from '#protocol/phrase.ts';
import { findUser } from '#server/account/index.ts';
import type { Media } from '#server/media/index.ts';
import { topic } from '#server/platform/bus.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { firstStep, step, type Step } from '#server/platform/step.ts';
import type { ShowParts, Shows } from '#server/shows/index.ts';
import type { Recording } from './tables.ts';

export type RecordingParts = ShowParts & { shows: Shows; media: Media };
type Fields = Updateable<Tables['recordings']>;

/** A recording has started or stopped. */
export const recordingsChanged = topic<null>('recordings.changed');

export const recordingsIn = (db: Reader, state: Recording['state']) =>
  db.selectFrom('recordings').selectAll().where('state', '=', state).orderBy('id');

/** The only code that moves the chart. */
export interface Lifecycle {
  open: (tx: Tx, fields: Fields & Pick<Recording, 'model_id' | 'kind'>) => Promise<Recording>;
  /** `fields` are stored if the event is accepted. */
  send: (tx: Tx, id: number, event: RecordingEvent, fields?: Fields) => Promise<void>;
}

export function createLifecycle(parts: RecordingParts): Lifecycle {
  const { platform, room, shows, notifications } = parts;
  const { bus, clock, log } = platform;

  /** In a transaction of its own. Should it be lost, the show refunds its buyers after a day. */
  function settleTickets(tx: Tx, { kind, show_id, model_id }: Recording, isMade: boolean): void {
    if (kind !== 'ticket' || show_id === null) return;
    afterCommit(tx, () => {
      shows
        .settleRecording({ id: show_id, modelId: model_id }, isMade)
        .catch((err: unknown) => log.error({ err }, 'a recording could not be settled'));
    });
  }

  async function refund(tx: Tx, recording: Recording): Promise<void> {
    const { meter_id, buyer_ids, kind } = recording;
    settleTickets(tx, recording, false);
    if (meter_id !== null)
      await shows.meters.refund(tx, meter_id, { from: recording.started_at, to: clock.date() });
    const sorry = phrase`A recording that you asked for could not be delivered.`;
    const text =
      kind === 'private'
        ? sorry
        : phrase`A recording that you asked for could not be delivered. You pay nothing for it.`;
    await notifications.send(tx, buyer_ids, { kind: 'media', text, path: '/account/tokens' });
  }

  async function apply(tx: Tx, recording: Recording, { effects }: Step<typeof recordingMachine>) {
    for (const { type } of effects) {
      if (type === 'charge') settleTickets(tx, recording, true);
      if (type === 'refund') await refund(tx, recording);
      if (type !== 'tellRoom') continue;
      afterCommit(tx, () => bus.publish(recordingsChanged, null));
      const model = await findUser(tx, recording.model_id);
      if (model) await room.settingsChanged(tx, model);
    }
  }

  return {
    async open(tx, fields) {
      const taken = firstStep(recordingMachine, undefined);
      const now = clock.date();
      const recording = await tx
        .insertInto('recordings')
        .values({ ...fields, state: taken.state, started_at: now, changed_at: now })
        .returningAll()
        .executeTakeFirstOrThrow();
      await apply(tx, recording, taken);
      return recording;
    },
    async send(tx, id, event, fields) {
      const { state } = await tx
        .selectFrom('recordings')
        .select('state')
        .where('id', '=', id)
        .forUpdate()
        .executeTakeFirstOrThrow();
      const taken = step(recordingMachine, { state, context: {} }, event);
      if (!taken.isAccepted) return;
      const recording = await tx
        .updateTable('recordings')
        .set({ ...fields, state: taken.state, changed_at: clock.date() })
        .where('id', '=', id)
        .returningAll()
        .executeTakeFirstOrThrow();
      await apply(tx, recording, taken);
    },
  };
}
