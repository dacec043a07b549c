import type { AnyMachineSnapshot, InspectionEvent, StateValue } from 'xstate';

/** The BroadcastChannel between the demo's tabs and the statechart studio. */
export const INSPECTOR_CHANNEL = 'footlight.charts';

/** Where one running chart stands. Never its context or an event's payload: they hold secrets. */
export interface ActorReport {
  actor: string;
  chart: string;
  value: StateValue;
  /** The type of the event that it handled last. */
  event: string;
  running: boolean;
}

export type InspectorMessage =
  /** A studio has opened, and asks every tab where its charts stand. */
  | { kind: 'ask' }
  | { kind: 'all'; tab: string; reports: ActorReport[] }
  | { kind: 'step'; tab: string; report: ActorReport };

export interface Inspector {
  /** The `inspect` option of every root actor. Their children are followed too. */
  inspect: (event: InspectionEvent) => void;
  /** Call once the site's configuration has arrived. Nothing leaves the tab unless it is the demo. */
  setDemo: (isDemo: boolean) => void;
}

/** Tells a statechart studio in another tab which states are active. */
export function createInspector(): Inspector {
  const running = new Map<string, ActorReport>();
  const tab = Math.random().toString(36).slice(2);
  let isOff = false;
  let channel: BroadcastChannel | undefined;

  const post = (message: InspectorMessage): void => channel?.postMessage(message);
  const postAll = (): void => post({ kind: 'all', tab, reports: [...running.values()] });

  return {
    inspect(inspected) {
      if (isOff || inspected.type !== '@xstate.snapshot' || !('machine' in inspected.snapshot)) {
        return;
      }
      const snapshot = inspected.snapshot as AnyMachineSnapshot;
      const report: ActorReport = {
        actor: inspected.actorRef.sessionId,
        chart: snapshot.machine.id,
        value: snapshot.value as StateValue,
        event: inspected.event.type,
        running: snapshot.status === 'active',
      };
      if (report.running) running.set(report.actor, report);
      else running.delete(report.actor);
      post({ kind: 'step', tab, report });
    },

    setDemo(isDemo) {
      isOff = !isDemo;
      if (isOff) running.clear();
      if (isOff || channel) return;
      channel = new BroadcastChannel(INSPECTOR_CHANNEL);
      channel.onmessage = ({ data }: MessageEvent<InspectorMessage>) => {
        if (data.kind === 'ask') postAll();
      };
      globalThis.addEventListener?.('pagehide', () => post({ kind: 'all', tab, reports: [] }));
      postAll();
    },
  };
}
