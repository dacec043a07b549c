import { createEmptyActor, fromPromise } from 'xstate';
import type { AnyActorRef, AnyEventObject, AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import type { Chart, Deed } from './chart.ts';
import { isCall } from './definition.ts';
import { probeOf, type Trace } from './probe.ts';
import { stepLister, type Running, type Step, type Timer } from './steps.ts';

/** A route through a chart as plain data: a sample input's name and the ids of the steps. */
export interface Walk {
  input: string;
  steps: string[];
}

/** Where a walk has got to. The fields of `Trace` tell what its last step did. */
export interface Position extends Trace {
  input: string;
  step: Step;
  previous?: Position;
  /** Its status is `error` when the step made the chart throw. */
  snapshot: AnyMachineSnapshot;
  running: Running[];
  timers: Timer[];
}

/** Steps through a chart without running anything. */
export interface Walker {
  /** Begins with the named sample input, or with the first. */
  start: (input?: string) => Position;
  /** Every step that the outside can take. One that the chart ignores leaves `taken` empty. */
  steps: (position: Position) => Step[];
  /** The position must be one that this walker gave. */
  apply: (position: Position, step: Step) => Position;
  /** The last position of a walk. Throws if one of its steps cannot be taken. */
  follow: (walk: Walk) => Position;
}

/** The parameters of the built-in actions that concern the outside. */
interface BuiltInParams {
  event: AnyEventObject;
  id?: string;
  sendId?: string;
  delay?: number;
  actorRef?: AnyActorRef;
  src: string;
  input?: unknown;
}

export const START: Step = { id: 'start', kind: 'start', name: '', event: { type: 'xstate.init' } };

const childrenOf = ({ children }: AnyMachineSnapshot): AnyActorRef[] =>
  Object.values(children as Record<string, AnyActorRef | undefined>).filter((child) => !!child);

export function createWalker(chart: Chart): Walker {
  const probe = probeOf(chart.machine, () => fromPromise(() => new Promise(() => {})));
  const listSteps = stepLister(chart);
  const outsider = createEmptyActor();
  const started = new WeakMap<Deed, AnyActorRef | undefined>();
  let timers: Timer[] = [];

  function note(type: string, params: BuiltInParams): Deed | undefined {
    if (type === 'xstate.cancel') timers = timers.filter(({ id }) => id !== params.sendId);
    if (type === 'xstate.spawnChild') {
      const kind = isCall(chart.machine, params.src) ? 'call' : 'activity';
      const deed: Deed = { kind, name: params.src, params: params.input };
      started.set(deed, params.actorRef);
      return deed;
    }
    if (type === 'xstate.emit')
      return { kind: 'emit', name: params.event.type, params: params.event };
    if (type !== 'xstate.raise' && type !== 'xstate.sendTo') return undefined;
    const { event, delay: ms, id = JSON.stringify(event) } = params;
    if (ms !== undefined) {
      const timer = { id, delay: probe.delayOf(event.type, ms), ms, event };
      timers = [...timers.filter((other) => other.id !== id), timer];
    } else if (type === 'xstate.sendTo') return { kind: 'send', name: event.type, params: event };
    return undefined;
  }

  // XState's own `transition()` reports no microsteps and has no parent to send to.
  const system = Object.assign(outsider.system, {
    get: () => outsider,
    _set: () => {},
    _register: (sessionId: string) => sessionId,
    _sendInspectionEvent: probe.inspect,
  });
  const scope = {
    ...{
      self: Object.assign(outsider, { _parent: outsider }),
      id: chart.id,
      sessionId: '',
      system,
    },
    ...{ logger() {}, defer() {}, emit() {}, stopChild() {} },
    actionExecutor({ type, params }: { type: string; params: BuiltInParams }) {
      const isEffect = type in probe.machine.implementations.actions;
      const deed: Deed | undefined = isEffect
        ? { kind: 'effect', name: type, params }
        : note(type, params);
      if (deed) probe.trace.deeds.push(deed);
    },
  } as unknown as Parameters<AnyStateMachine['getInitialSnapshot']>[0];

  function move(input: string, step: Step, previous?: Position): Position {
    probe.reset();
    timers = previous?.timers.filter(({ id }) => id !== step.from) ?? [];
    const snapshot = previous
      ? next(previous.snapshot, step)
      : (probe.machine.getInitialSnapshot(scope, chart.inputs[input]) as AnyMachineSnapshot);
    // A later `can()` runs guards too, and their answers are no part of this step.
    const { trace } = probe;
    probe.reset();
    // A child that has answered stays among the children until its state is left.
    const answered = (child: AnyActorRef): boolean => {
      if (!previous || !childrenOf(previous.snapshot).includes(child)) return false;
      return child.id === step.from || !previous.running.some(({ id }) => id === child.id);
    };
    const isActive = snapshot.status === 'active';
    const running = childrenOf(snapshot)
      .filter((child) => isActive && !answered(child))
      .map((child) => ({ id: child.id, source: child.src as string }));
    // What is started and stopped within one step never runs.
    const deeds = trace.deeds.filter((deed) => {
      const child = started.get(deed);
      return !child || (isActive && childrenOf(snapshot).includes(child));
    });
    return {
      ...trace,
      deeds,
      input,
      step,
      previous,
      snapshot,
      running,
      timers: isActive ? timers : [],
    };
  }

  function next(snapshot: AnyMachineSnapshot, { event }: Step): AnyMachineSnapshot {
    try {
      return probe.machine.transition(snapshot, event, scope) as AnyMachineSnapshot;
    } catch (error) {
      return { ...snapshot, status: 'error', error } as AnyMachineSnapshot;
    }
  }

  const walker: Walker = {
    start(input = Object.keys(chart.inputs)[0] ?? '') {
      if (!(input in chart.inputs))
        throw new Error(`"${chart.id}" has no sample input "${input}".`);
      const position = move(input, START);
      for (const { id } of position.snapshot._nodes) position.visited.add(id);
      return position;
    },
    steps: ({ snapshot, running, timers }) => listSteps(snapshot, running, timers),
    apply: (position, step) => move(position.input, step, position),
    follow: ({ input, steps }) =>
      steps.reduce((position, id, index) => {
        const step = walker.steps(position).find((step) => step.id === id);
        if (!step) throw new Error(`Step ${index + 1}, "${id}", cannot be taken in "${chart.id}".`);
        return walker.apply(position, step);
      }, walker.start(input)),
  };
  return walker;
}

/** Every position from the start to this one. */
export function trailOf(position: Position): Position[] {
  const trail = [];
  for (let at: Position | undefined = position; at; at = at.previous) trail.push(at);
  return trail.reverse();
}

export function walkOf(position: Position): Walk {
  const steps = trailOf(position).map(({ step }) => step.id);
  return { input: position.input, steps: steps.slice(1) };
}

/** A walk as the value of a link's `walk` parameter: `input,step,step`. */
export function formatWalk({ input, steps }: Walk): string {
  return [input, ...steps].map((part) => encodeURIComponent(part).replaceAll('%3A', ':')).join(',');
}

export function parseWalk(text: string): Walk {
  const [input = '', ...steps] = text.split(',').map(decodeURIComponent);
  return { input, steps };
}

/** The address that opens a walk in the studio, from the root of a demo site. */
export function walkLink(chartId: string, walk: Walk): string {
  return `/statecharts/#/${chartId}?walk=${formatWalk(walk)}`;
}
