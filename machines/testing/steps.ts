import type { AnyEventObject, AnyMachineSnapshot } from 'xstate';
import { SKIP, type Chart } from './chart.ts';
import { isCall, transitionsOf } from './definition.ts';

/** A call that is pending, or an activity or child chart that is running. */
export interface Running {
  id: string;
  source: string;
}

export interface Timer {
  id: string;
  delay: string;
  ms: number;
  event: AnyEventObject;
}

/** One thing that the outside world can do to a chart. */
export interface Step {
  /**
   * `tip.cancel`, `tip.send:small`, `sendTip.done:ok`, `sendTip.error:timeout` or `after:retry`.
   * A second timer or call of the same name has `@2` at the end.
   */
  id: string;
  kind: 'start' | 'event' | 'success' | 'failure' | 'timeout' | 'after';
  /** The event's type, the call or the delay. */
  name: string;
  sample?: string;
  /** The id of the child that answers or of the timer that fires. */
  from?: string;
  event: AnyEventObject;
}

/** A failure without an answer, shaped like those that the API client throws. */
export function callFailure(kind: 'network' | 'timeout' | 'aborted' | 'status'): Error {
  return Object.assign(new Error(`No answer: ${kind}`), { name: 'CallFailure', kind });
}

const TIMEOUT = callFailure('timeout');
const FAILED = callFailure('network');

function resolve(samples: Record<string, unknown>, context: unknown): [string, unknown][] {
  return Object.entries(samples)
    .map(([name, sample]): [string, unknown] => [
      name,
      typeof sample === 'function' ? (sample as (context: unknown) => unknown)(context) : sample,
    ])
    .filter(([, value]) => value !== SKIP);
}

function ordinal<T>(items: readonly T[], item: T, key: keyof T): string {
  const place = items.filter((other) => other[key] === item[key]).indexOf(item) + 1;
  return place > 1 ? `@${place}` : '';
}

/** Makes the function that lists every step the outside can take, heeded by the chart or not. */
export function stepLister(
  chart: Chart,
): (snapshot: AnyMachineSnapshot, running: Running[], timers: Timer[]) => Step[] {
  const triggers = transitionsOf(chart.machine).map(({ trigger }) => trigger);
  const handles = (kind: string, name: string): boolean =>
    triggers.some((trigger) => trigger.kind === kind && trigger.name === name);
  const types = new Set([
    ...triggers.filter(({ kind }) => kind === 'event').map(({ name }) => name),
    ...Object.keys(chart.events),
  ]);

  function eventSteps(type: string, context: unknown, running: Running[]): Step[] {
    const samples = chart.events[type];
    if (samples === 'raised' || type.endsWith('*') || type.startsWith('xstate.')) return [];
    const senders = Object.keys(chart.calls).filter((s) => chart.calls[s]?.sends?.includes(type));
    if (senders.length > 0 && !running.some(({ source }) => senders.includes(source))) return [];
    if (!samples) return [{ id: type, kind: 'event', name: type, event: { type } }];
    return resolve(samples, context).map(([sample, payload]) => ({
      ...{ id: `${type}:${sample}`, kind: 'event', name: type, sample },
      event: { ...(payload as object), type },
    }));
  }

  function answerSteps(child: Running, suffix: string, context: unknown): Step[] {
    const { id: from, source: name } = child;
    const call = isCall(chart.machine, name);
    const given = chart.calls[name] ?? {};
    const outputs = given.outputs ?? (call || handles('done', name) ? { ok: undefined } : {});
    const errors = given.errors ?? (call || handles('error', name) ? { failed: FAILED } : {});
    const successes = resolve(outputs, context).map(([sample, output]): Step => ({
      ...{ id: `${name}.done:${sample}${suffix}`, kind: 'success', name, sample, from },
      event: { type: `xstate.done.actor.${from}`, output, actorId: from },
    }));
    const failures = resolve(
      call ? { ...errors, timeout: errors.timeout ?? TIMEOUT } : errors,
      context,
    ).map(([sample, error]): Step => ({
      ...{ id: `${name}.error:${sample}${suffix}`, name, sample, from },
      kind: sample === 'timeout' ? 'timeout' : 'failure',
      event: { type: `xstate.error.actor.${from}`, error, actorId: from },
    }));
    return [...successes, ...failures];
  }

  return ({ context, status }, running, timers) => {
    if (status !== 'active') return [];
    return [
      ...[...types].flatMap((type) => eventSteps(type, context, running)),
      ...running.flatMap((child) => answerSteps(child, ordinal(running, child, 'source'), context)),
      ...timers.map((timer): Step => ({
        id: `after:${timer.delay}${ordinal(timers, timer, 'delay')}`,
        ...{ kind: 'after', name: timer.delay, from: timer.id, event: timer.event },
      })),
    ];
  };
}

/** `notEnoughTokens` as `not enough tokens`. */
const spaced = (name: string): string =>
  name.replace(/(?<=[a-z])[A-Z]/g, (c) => ` ${c.toLowerCase()}`);

/** A step in plain words. */
export function stepWords(chart: Chart, { kind, name, sample }: Step): string {
  const which =
    sample && !['ok', 'failed', 'timeout'].includes(sample) ? ` (${spaced(sample)})` : '';
  const call = `"${chart.calls[name]?.words ?? spaced(name)}"`;
  return {
    start: 'it starts',
    event: `${chart.words?.[name] ?? name}${which}`,
    success: `${call} succeeds${which}`,
    failure: `${call} fails${which}`,
    timeout: `${call} times out`,
    after: `time is up: ${chart.delays[name]?.words ?? name}`,
  }[kind];
}
