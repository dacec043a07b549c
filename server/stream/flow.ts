import type { ShowRef } from '#machines/stream/audience.machine.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Epoch } from './epoch.ts';
import type { Claim } from './grants.ts';

/** Video of a show that left this server for a viewer, and that they had not been sent before. */
export interface FlowReport {
  modelId: number;
  userId: number;
  show: ShowRef;
  /** How much, since the last report. */
  ms: number;
}

export type FlowListener = (reports: FlowReport[]) => unknown;

/** A stretch of video, by the time at which it was live. */
export interface Span {
  fromMs: number;
  toMs: number;
}

/** Gathers what each viewer of a show is sent, and hands it on about once a second. */
export interface Flow {
  /** Whether this viewer's video is reported at all. */
  concerns: (claim: Claim, epoch: Epoch) => boolean;
  sent: (claim: Claim, epoch: Epoch, span: Span) => void;
  /** A probe runs before each batch, and calls `sent` for what it finds. */
  addProbe: (probe: () => Promise<unknown>) => void;
  onFlow: (listener: FlowListener) => void;
  report: (reports: FlowReport[]) => Promise<void>;
}

const SLOT_MS = 100;
/** Older video has left every playlist. */
const REMEMBERED_SLOTS = MINUTE / SLOT_MS;

/** Marks a span as sent, and gives the length of what was new. Two tabs therefore count once. */
function cover(slots: Set<number>, { fromMs, toMs }: Span): number {
  const before = slots.size;
  const end = Math.round(toMs / SLOT_MS);
  for (let slot = Math.round(fromMs / SLOT_MS); slot < end; slot++) slots.add(slot);
  const added = slots.size - before;
  for (const slot of slots) {
    if (slot >= end - REMEMBERED_SLOTS) break;
    slots.delete(slot);
  }
  return added * SLOT_MS;
}

export function createFlow({ jobs }: Platform): Flow {
  const listeners: FlowListener[] = [];
  const probes: (() => Promise<unknown>)[] = [];
  const gathered = new Map<string, FlowReport>();
  const slotsSent = new WeakMap<Epoch, Map<number, Set<number>>>();

  const concerns: Flow['concerns'] = ({ userId, modelId }, { show }) =>
    show !== null && userId !== modelId;

  async function report(reports: FlowReport[]): Promise<void> {
    if (reports.length > 0) for (const listener of listeners) await listener(reports);
  }

  jobs.every(SECOND, 'stream flow', async () => {
    await Promise.all(probes.map((probe) => probe()));
    const reports = [...gathered.values()];
    gathered.clear();
    await report(reports);
  });

  return {
    concerns,
    report,
    sent(claim, epoch, span) {
      const { modelId, userId } = claim;
      if (!epoch.show || !concerns(claim, epoch)) return;
      const viewers = slotsSent.get(epoch) ?? new Map<number, Set<number>>();
      const slots = viewers.get(userId) ?? new Set();
      slotsSent.set(epoch, viewers.set(userId, slots));
      const key = `${epoch.name} ${userId}`;
      const ms = cover(slots, span) + (gathered.get(key)?.ms ?? 0);
      if (ms > 0) gathered.set(key, { modelId, userId, show: epoch.show, ms });
    },
    addProbe: (probe) => void probes.push(probe),
    onFlow: (listener) => void listeners.push(listener),
  };
}
