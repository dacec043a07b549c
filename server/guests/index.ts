import { guestPassMachine } from '#machines/guests/guest-pass.machine.ts';
import { guestSeconds } from '#protocol/guests/rules.ts';
import type { Access } from '#server/access/index.ts';
import { hasFlag } from '#server/account/index.ts';
import { HOUR, MINUTE, SECOND } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';
import { step, type Stored } from '#server/platform/step.ts';

export { guestsMigrations } from './tables.ts';

export const guestSettings = defineSettings({
  seconds: {
    env: 'FOOTLIGHT_GUEST_SECONDS',
    about: 'How long a guest may watch one room before being asked to sign up. 0 sets no limit.',
    schema: kinds.integer(0, 1800),
    default: '120',
  },
});

type Pass = Stored<typeof guestPassMachine>;

/** Times what guests watch. Build it after the areas whose reasons for refusing go first. */
export function createGuests({ platform, access }: { platform: Platform; access: Access }): void {
  const { db, clock, jobs } = platform;
  const { seconds } = platform.settings(guestSettings);

  const passOf = (reader: Reader, guest: string, model_id: number) =>
    reader
      .selectFrom('guest_passes')
      .select(['state', 'ends_at'])
      .where((eb) => eb.and({ guest, model_id }));

  /** A deadline needs no job, as it is applied whenever the pass is read. */
  function asOfNow({ state, ends_at }: { state: Pass['state']; ends_at: Date }): Pass {
    const stored = { state, context: { endsAtMs: ends_at.getTime() } };
    return step(guestPassMachine, stored, { type: 'time.checked', now: clock.now() });
  }

  jobs.every(MINUTE, 'guest passes', () =>
    db.root.deleteFrom('guest_passes').where('created_at', '<', clock.date(-HOUR)).execute(),
  );
  if (seconds === 0) return;

  access.onArrival(async (visitor, model, { at, vidstop }) => {
    if (visitor.user || access.needsAgeCheck(visitor)) return;
    const key = { guest: visitor.name, model_id: model.id };
    const allowedMs =
      guestSeconds(seconds, hasFlag(model, 'FORCE_REG_POPUP') ? 'now' : vidstop) * SECOND;
    await db.transaction(async (tx) => {
      // The update changes nothing, and locks a row that is already there.
      const row = await tx
        .insertInto('guest_passes')
        .values({ ...key, state: 'unused', ends_at: clock.date(), created_at: clock.date() })
        .onConflict((conflict) => conflict.columns(['guest', 'model_id']).doUpdateSet(key))
        .returning(['state', 'ends_at'])
        .executeTakeFirstOrThrow();
      const type = at === 'room' ? 'room.opened' : 'player.started';
      const next = step(guestPassMachine, asOfNow(row), { type, now: clock.now(), allowedMs });
      if (!next.isAccepted) return;
      await tx
        .updateTable('guest_passes')
        .set({ state: next.state, ends_at: new Date(next.context.endsAtMs) })
        .where((eb) => eb.and(key))
        .execute();
    });
  });

  access.addRule(async (reader, { user, name }, model, part) => {
    if (user || part !== 'video') return undefined;
    const row = await passOf(reader, name, model.id).executeTakeFirst();
    const state = row && asOfNow(row).state;
    return state === 'over' || state === 'glanced' ? 'guest_time_over' : undefined;
  });
}
