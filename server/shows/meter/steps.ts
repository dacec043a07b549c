import { sql } from 'kysely';
import { dueMsOf, meterMachine } from '#machines/shows/meter.machine.ts';
import type { Ledger, LedgerRefusal, Move, Share } from '#server/ledger/index.ts';
import { SECOND, type Clock } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { step, type EffectOf, type Step } from '#server/platform/step.ts';
import type { Meter } from './tables.ts';

export interface MeterStep {
  /** Locked, as it was before the step. */
  meter: Meter;
  taken: Step<typeof meterMachine>;
}

export interface Stepped {
  meter: Meter;
  /** Why the next tick could not be held. */
  refusal?: LedgerRefusal;
}

export interface StepParts {
  clock: Clock;
  ledger: Ledger;
}

/** The move that an effect stands for. Ticks so cheap that they round to nothing need none. */
function moveOf(
  { id, kind, user_id: userId }: Meter,
  effect: EffectOf<typeof meterMachine>,
  shares: Share[],
): Move | undefined {
  const { type } = effect;
  if (
    type !== 'placeHold' &&
    type !== 'closeHold' &&
    type !== 'chargeFee' &&
    type !== 'chargeTicks'
  )
    return undefined;
  const { params } = effect;
  if (params.tokens === 0) return undefined;
  const about = { userId, type: kind, hold: `meter ${id} tick ${params.firstTick}` };
  const { tokens } = params;
  if (type === 'placeHold') return { ...about, kind: 'hold', tokens };
  if (type === 'closeHold') return { ...about, kind: 'release' };
  return { ...about, kind: 'capture', tokens, shares, memo: `meter ${id}` };
}

function after(clock: Clock, meter: Meter, taken: Step<typeof meterMachine>): Meter {
  const { state, context, effects } = taken;
  const wait = effects.findLast((effect) => effect.type === 'setDeadline')?.params.seconds;
  const deadline = wait === undefined ? meter.deadline_at : clock.date(wait * SECOND);
  return {
    ...{ ...meter, state, context, tokens: context.tokens, ended_because: context.reason },
    due_ms: dueMsOf(state, context),
    deadline_at: state === 'ended' ? null : deadline,
  };
}

/** Applies one step of each meter, in the same few statements however many there are. */
export async function applySteps(
  { clock, ledger }: StepParts,
  tx: Tx,
  steps: MeterStep[],
): Promise<Stepped[]> {
  const moves = steps.flatMap(({ meter, taken }) =>
    taken.effects.flatMap((effect) => {
      const move = moveOf(meter, effect, ledger.sharesOf(meter.kind, meter.model_id));
      return move ? { id: meter.id, move } : [];
    }),
  );
  const outcomes = await ledger.post(
    tx,
    moves.map(({ move }) => move),
  );
  const refusals = new Map<number, Stepped['refusal']>();
  const earnings = new Map<number, number>();
  moves.forEach(({ id, move }, index) => {
    const outcome = outcomes[index];
    if (outcome?.ok) earnings.set(id, (earnings.get(id) ?? 0) + outcome.earned);
    if (outcome?.ok !== false) return;
    if (move.kind !== 'hold') throw new Error(`Meter ${id} met ${outcome.refusal} on settling.`);
    refusals.set(id, outcome.refusal);
  });

  const stepped = steps.map(({ meter: before, taken }): Stepped => {
    const earned = before.earned + (earnings.get(before.id) ?? 0);
    const meter = after(clock, { ...before, earned }, taken);
    if (meter.state !== 'funding') return { meter };
    const refusal = refusals.get(meter.id);
    const answer = step(meterMachine, meter, { type: refusal ? 'hold.refused' : 'hold.placed' });
    return { meter: after(clock, meter, answer), refusal };
  });

  const rows = JSON.stringify(stepped.map(({ meter }) => meter));
  await sql`
    update meters set state = fresh.state, context = fresh.context, due_ms = fresh.due_ms,
      deadline_at = fresh.deadline_at, tokens = fresh.tokens, earned = fresh.earned,
      ended_because = fresh.ended_because
    from jsonb_populate_recordset(null::meters, ${rows}::jsonb) fresh
    where meters.id = fresh.id
      and meters.id = any(${stepped.map(({ meter }) => meter.id)}::bigint[])`.execute(tx);
  return stepped;
}
