import { sql } from 'kysely';
import { meterMachine, type MeterEvent, type MeterTerms } from '#machines/shows/meter.machine.ts';
import { SILENCE_SECONDS, type ShowEnd } from '#protocol/shows/ticks.ts';
import type { Member, User } from '#server/account/index.ts';
import { spendRefusal } from '#server/ledger/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { firstStep, step } from '#server/platform/step.ts';
import type { ShowParts } from '../parts.ts';
import { applySteps, type Stepped } from './steps.ts';
import type { Meter, MeterKind } from './tables.ts';
import { watchMeters } from './watch.ts';

export { readingOf } from './reading.ts';
export { meterMigrations, type Meter, type MeterKind } from './tables.ts';

const BATCH = 250;

type Reaction = (tx: Tx, meter: Meter) => unknown;

export interface MeterHooks {
  /** These two run for many rooms in one transaction, so they may publish but must not lock. */
  onStart?: Reaction;
  onTick?: Reaction;
  /** These two run under the room's lock. */
  onPauseChange?: Reaction;
  onEnd: Reaction;
}

export interface MeterOrder extends Partial<MeterTerms> {
  tariff: MeterTerms['tariff'];
  kind: MeterKind;
  model: Pick<User, 'id'>;
  viewer: Pick<Member, 'loginId' | 'ip'> & { user: Pick<User, 'id'> };
  /** How long the first picture may take, if longer than usual. */
  waitSeconds?: number;
}

/** Milliseconds of video delivered since the last report. */
export interface Flow {
  modelId: number;
  userId: number;
  ms: number;
}

/**
 * Bills viewers for delivered video. A meter ends by itself when its viewer cannot pay, gets no
 * video for 30 seconds, logs out or loses access. Whoever passes a `tx` holds the room's lock.
 */
export interface Meters {
  define: (kind: MeterKind, hooks: MeterHooks) => void;
  /** It throws the refusal if the first hold cannot be placed, and then nothing has been stored. */
  start: (tx: Tx, order: MeterOrder) => Promise<Meter>;
  /** Stopping twice is harmless. `user_ended` pays the started tick. */
  stop: (tx: Tx, meterId: number, reason: ShowEnd) => Promise<Meter>;
  /** Returns all that an ended meter charged within that time. Twice is harmless. */
  refund: (tx: Tx, meterId: number, during: { from: Date; to: Date }) => Promise<void>;
  /** Tells whether the meter was in a state to do so. */
  setPaused: (tx: Tx, meterId: number, isPaused: boolean) => Promise<boolean>;
  /** About once a second. It resolves once whatever became due has been charged. */
  report: (kinds: MeterKind | MeterKind[], flows: Flow[]) => Promise<void>;
}

export function createMeters(parts: ShowParts): Meters {
  const { db, clock, jobs } = parts.platform;
  const stepParts = { ...parts, clock };
  const hooks: Partial<Record<MeterKind, MeterHooks>> = {};

  const lock = (tx: Tx, id: number): Promise<Meter> =>
    tx.selectFrom('meters').selectAll().where('id', '=', id).forUpdate().executeTakeFirstOrThrow();

  /** Gives the meters as they now stand. */
  async function send(tx: Tx, meters: Meter[], eventFor: (meter: Meter) => MeterEvent) {
    const steps = meters.map((meter) => ({
      meter,
      taken: step(meterMachine, meter, eventFor(meter)),
    }));
    const stepped = await applySteps(stepParts, tx, steps);
    return stepped.map(({ meter }) => meter);
  }

  async function deliver(tx: Tx, due: Meter[]): Promise<Meter[]> {
    const meters = await send(tx, due, ({ delivered_ms }) => ({
      type: 'video.delivered',
      deliveredMs: delivered_ms,
    }));
    for (const [index, meter] of meters.entries()) {
      const hook = { waiting: 'onStart', running: 'onTick' } as const;
      const was = due[index]?.state;
      if (was === 'waiting' || was === 'running') await hooks[meter.kind]?.[hook[was]]?.(tx, meter);
    }
    return meters;
  }

  const isDue = ({ delivered_ms, due_ms }: Meter): boolean => delivered_ms >= (due_ms ?? Infinity);

  async function chargeWhatIsDue(): Promise<void> {
    for (let isMore = true; isMore;) {
      isMore = await db.transaction(async (tx) => {
        const due = await tx
          .selectFrom('meters')
          .selectAll()
          .where('ended_because', 'is', null)
          .whereRef('delivered_ms', '>=', 'due_ms')
          .limit(BATCH)
          .forUpdate()
          .skipLocked()
          .execute();
        return due.length > 0 && ((await deliver(tx, due)).some(isDue) || due.length === BATCH);
      });
    }
  }

  const meters: Meters = {
    define: (kind, given) => void (hooks[kind] = given),

    async start(tx, { kind, model, viewer, waitSeconds = SILENCE_SECONDS, ...terms }) {
      const plain = { prepaidTicks: 0, fee: 0, freeMs: 0, keepsMinimum: false };
      const taken = firstStep(meterMachine, { ...plain, ...terms });
      const row = await tx
        .insertInto('meters')
        .values({
          ...{ kind, model_id: model.id, user_id: viewer.user.id },
          ...{ login_id: viewer.loginId, ip: viewer.ip },
          ...{ state: taken.state, context: JSON.stringify(taken.context) },
          deadline_at: clock.date(waitSeconds * SECOND),
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      const [stepped] = await applySteps(stepParts, tx, [{ meter: row, taken }]);
      const { meter, refusal } = stepped as Stepped;
      if (!refusal) return meter;
      await tx.deleteFrom('meters').where('id', '=', meter.id).execute();
      throw spendRefusal(refusal);
    },

    async stop(tx, id, reason) {
      let meter = await lock(tx, id);
      if (meter.state === 'ended') return meter;
      while (isDue(meter)) [meter = meter] = await deliver(tx, [meter]);
      const event = { type: 'meter.stop', reason, deliveredMs: meter.delivered_ms } as const;
      [meter = meter] = await send(tx, [meter], () => event);
      await hooks[meter.kind]?.onEnd(tx, meter);
      return meter;
    },

    async refund(tx, id, { from, to }) {
      const captures = await tx
        .selectFrom('ledger_transfers')
        .select('id')
        .where((row) => row.between('created_at', from, to))
        .where('memo', '=', `meter ${id}`)
        .where('type', '=', (await lock(tx, id)).kind)
        .execute();
      for (const capture of captures) await parts.ledger.refundSpend(tx, capture.id);
    },

    async setPaused(tx, id, isPaused) {
      const before = await lock(tx, id);
      const type = isPaused ? 'meter.pause' : 'meter.resume';
      const [meter = before] = await send(tx, [before], () => ({ type }));
      if (meter.state === before.state) return false;
      await hooks[meter.kind]?.onPauseChange?.(tx, meter);
      return true;
    },

    async report(kinds, flows) {
      if (flows.length === 0) return;
      // In order of id, as two reports may cover the same meters.
      const { rows } = await sql<{ is_due: boolean }>`
        with flowing as (
          select meters.id, round(flow.ms) as ms from meters
          join jsonb_to_recordset(${JSON.stringify(flows)}::jsonb)
            as flow ("modelId" bigint, "userId" bigint, ms numeric)
            on model_id = "modelId" and user_id = "userId"
          where ended_because is null and due_ms is not null and flow.ms > 0
            and kind = any(${[kinds].flat()}::text[])
          order by meters.id for update of meters
        )
        update meters set delivered_ms = delivered_ms + ms,
          deadline_at = ${clock.date(SILENCE_SECONDS * SECOND)}
        from flowing where meters.id = flowing.id and ended_because is null
        returning delivered_ms >= due_ms as is_due`.execute(db.root);
      if (rows.some(({ is_due }) => is_due)) await billing.run();
    },
  };

  const endOverdue = watchMeters(parts, meters);
  const billing = jobs.every(SECOND, 'meters', async () => {
    await chargeWhatIsDue();
    await endOverdue();
  });
  billing.onlyWhen(() =>
    db.root.selectFrom('meters').select('id').where('ended_because', 'is', null),
  );
  return meters;
}
