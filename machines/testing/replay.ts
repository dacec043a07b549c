import { createActor, fromCallback, fromPromise, SimulatedClock } from 'xstate';
import type { AnyActor, AnyActorRef, AnyMachineSnapshot, InspectionEvent } from 'xstate';
import type { Chart } from './chart.ts';
import { isCall } from './definition.ts';
import { probeOf } from './probe.ts';
import type { Running, Step, Timer } from './steps.ts';
import type { Position } from './walker.ts';

/** A chart running as a real actor, with nothing real around it. */
export interface Stage {
  /** Takes a step, `start` first, and gives what was then observed from the outside. */
  take: (step: Step) => Promise<Position>;
  stop: () => void;
}

interface Child extends Running {
  settle: (step: Step) => Promise<unknown>;
}

/** Each timer has a clock to itself, so that a path can run them out in any order. */
interface Countdown {
  timer: Timer;
  clock: SimulatedClock;
}

/** Makes the function that sets a stage for one path. One stage is in use at a time. */
export function stagesOf(chart: Chart): (input: string) => Stage {
  const children = new Set<Child>();

  const probe = probeOf(chart.machine, (source) =>
    fromPromise(({ self, input, signal }) => {
      const kind = isCall(chart.machine, source) ? 'call' : 'activity';
      probe.trace.deeds.push({ kind, name: source, params: input });
      const answer: Promise<unknown> = new Promise((resolve, reject) => {
        const child: Child = {
          id: self.id,
          source,
          settle({ kind, event }) {
            children.delete(child);
            if (kind === 'success') resolve(event.output);
            else reject(event.error as Error);
            return answer.catch(() => {});
          },
        };
        children.add(child);
        signal.addEventListener('abort', () => children.delete(child));
      });
      return answer;
    }),
  );

  return (input) => {
    const countdowns = new Set<Countdown>();
    let actor: AnyActor | undefined;
    let previous: Position | undefined;
    let scheduling: Timer | undefined;
    children.clear();

    const clock = {
      setTimeout(fire: () => void, ms: number): Countdown {
        const countdown = { timer: { ...(scheduling as Timer), ms }, clock: new SimulatedClock() };
        countdown.clock.setTimeout(() => countdowns.delete(countdown) && fire(), ms);
        countdowns.add(countdown);
        return countdown;
      },
      clearTimeout: (countdown: Countdown) => countdowns.delete(countdown),
    };

    function inspect(news: InspectionEvent): void {
      probe.inspect(news);
      if (news.type !== '@xstate.event' || news.event.type.startsWith('xstate.')) return;
      if (news.sourceRef !== actor || news.actorRef === actor) return;
      probe.trace.deeds.push({ kind: 'send', name: news.event.type, params: news.event });
    }

    // Stands for the parent, and for every other actor that the chart may look up.
    const outsider = createActor(
      fromCallback(() => {}),
      { clock, inspect },
    ).start();
    const { system } = outsider;
    const scheduler = { ...system.scheduler };
    const { get } = { ...system };
    system.get = ((id: string) => (get(id) as AnyActorRef | undefined) ?? outsider) as typeof get;
    system.scheduler.schedule = (source, target, event, ms, id) => {
      const key = id ?? JSON.stringify(event);
      // As in the walker, one id is one timer.
      for (const old of countdowns) if (old.timer.id === key) countdowns.delete(old);
      scheduling = { id: key, delay: probe.delayOf(event.type, ms), ms, event };
      scheduler.schedule(source, target, event, ms, id);
    };

    function start(): void {
      actor = createActor(probe.machine, { input: chart.inputs[input], parent: outsider });
      actor.on('*', (event: { type: string }) =>
        probe.trace.deeds.push({ kind: 'emit', name: event.type, params: event }),
      );
      actor.subscribe({ error() {} });
      actor.start();
      for (const { id } of (actor.getSnapshot() as AnyMachineSnapshot)._nodes)
        probe.trace.visited.add(id);
    }

    async function take(step: Step): Promise<Position> {
      probe.reset();
      if (step.kind === 'start') start();
      else if (step.kind === 'event') actor?.send(step.event);
      else if (step.kind === 'after') {
        const countdown = [...countdowns].find(({ timer }) => timer.id === step.from);
        countdown?.clock.increment(countdown.timer.ms);
      } else await [...children].find(({ id }) => id === step.from)?.settle(step);

      const snapshot = actor?.getSnapshot() as AnyMachineSnapshot;
      const running = [...children].map(({ id, source }) => ({ id, source }));
      const timers = [...countdowns].map(({ timer }) => timer);
      // Checks may ask `can()`, which runs guards. Those answers are no part of this step.
      const { trace } = probe;
      probe.reset();
      previous = { ...trace, input, step, previous, snapshot, running, timers };
      return previous;
    }

    return { take, stop: () => outsider.stop() };
  };
}
