import { owedAfter } from '#machines/shows/meter.machine.ts';
import { PAUSE, TICK_SECONDS, type MeterReading } from '#protocol/shows/ticks.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Meter } from './tables.ts';

export function readingOf({ id, state, context, delivered_ms }: Meter): MeterReading {
  const { tariff, ticks, tokens, fee, hold, prepaidTicks, freeMs, tickStartMs } = context;
  const hasHold = state === 'waiting' || state === 'running' || state === 'paused';
  const tickSeconds = hasHold ? Math.floor((delivered_ms - tickStartMs) / SECOND) : 0;
  const seconds = ticks * TICK_SECONDS + Math.min(tickSeconds, TICK_SECONDS);
  return {
    ...{ id, tariff, ticks, tokens, fee, seconds },
    state: state === 'funding' || state === 'short' ? 'running' : state,
    heldTokens: hasHold ? owedAfter(context, hold.lastTick) - tokens : 0,
    prepaidSeconds: Math.max(0, prepaidTicks * TICK_SECONDS - seconds),
    freeSeconds: state === 'free' ? Math.max(0, Math.ceil((freeMs - delivered_ms) / SECOND)) : 0,
    pausesLeft: PAUSE.times - context.pauses,
  };
}
