import type { StateValue } from 'xstate';
import {
  INSPECTOR_CHANNEL,
  type ActorReport,
  type InspectorMessage,
} from '#actors/shell/inspector.ts';

const SERVER_FEED = '../api/v1/demo/charts/steps';
const POLL_MS = 1000;
const KEPT_STEPS = 200;

export interface Sighting extends Pick<ActorReport, 'chart' | 'value' | 'event'> {
  /** "Tab 1", "Tab 2" or "Server". */
  place: string;
  /** Rises with every sighting. */
  n: number;
}

export interface LiveState {
  /** Where each running actor stands, and the server's latest step in each of its charts. */
  current: Sighting[];
  /** Newest first. */
  steps: Sighting[];
  isServerReachable: boolean;
}

export interface LiveFeed {
  subscribe: (listener: () => void) => () => void;
  getSnapshot: () => LiveState;
}

interface ServerStep {
  n: number;
  chart: string;
  event: string;
  value: StateValue;
}

/** Follows the demo's other tabs and its server, for as long as the studio is open. */
export function watchDemo(): LiveFeed {
  const listeners = new Set<() => void>();
  const current = new Map<string, Sighting>();
  const tabs: string[] = [];
  let state: LiveState = { current: [], steps: [], isServerReachable: true };
  let count = 0;

  const publish = (steps: Sighting[], isServerReachable = state.isServerReachable): void => {
    state = {
      current: [...current.values()],
      steps: [...steps.toReversed(), ...state.steps].slice(0, KEPT_STEPS),
      isServerReachable,
    };
    for (const listener of listeners) listener();
  };
  const see = (key: string, place: string, step: Omit<ServerStep, 'n'>): Sighting => {
    const sighting = { chart: step.chart, value: step.value, event: step.event, place, n: ++count };
    current.set(key, sighting);
    return sighting;
  };

  const channel = new BroadcastChannel(INSPECTOR_CHANNEL);
  channel.onmessage = ({ data }: MessageEvent<InspectorMessage>) => {
    if (data.kind === 'ask') return;
    if (!tabs.includes(data.tab)) tabs.push(data.tab);
    const place = `Tab ${tabs.indexOf(data.tab) + 1}`;
    const keyOf = ({ actor }: ActorReport): string => `${place} ${actor}`;
    if (data.kind === 'step') {
      const sighting = see(keyOf(data.report), place, data.report);
      if (!data.report.running) current.delete(keyOf(data.report));
      publish(data.report.event === 'xstate.stop' ? [] : [sighting]);
      return;
    }
    for (const [key, sighting] of current) if (sighting.place === place) current.delete(key);
    for (const report of data.reports) see(keyOf(report), place, report);
    publish([]);
  };
  channel.postMessage({ kind: 'ask' } satisfies InspectorMessage);

  async function poll(after: number): Promise<void> {
    const steps = await fetchSteps(after);
    if (steps?.length !== 0 || !state.isServerReachable) {
      publish(steps?.map((step) => see(step.chart, 'Server', step)) ?? [], steps !== undefined);
    }
    // A server that was out of reach may have restarted, and then counts from 1 again.
    const next = steps ? (steps.at(-1)?.n ?? after) : 0;
    setTimeout(() => void poll(next), steps ? POLL_MS : 5 * POLL_MS);
  }
  void poll(0);

  return {
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    getSnapshot: () => state,
  };
}

async function fetchSteps(after: number): Promise<ServerStep[] | undefined> {
  try {
    const response = await fetch(`${SERVER_FEED}?after=${after}`);
    return response.ok ? ((await response.json()) as { steps: ServerStep[] }).steps : undefined;
  } catch {
    return undefined;
  }
}
