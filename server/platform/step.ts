import {
  initialTransition,
  transition,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type ContextFrom,
  type EventFromLogic,
  type InputFrom,
  type StateValueFrom,
} from 'xstate';

/** What a row keeps of a server chart. Deadlines are part of the context. */
export interface Stored<Machine extends AnyStateMachine> {
  state: StateValueFrom<Machine>;
  context: ContextFrom<Machine>;
}

type Effects<Actions> = {
  [Type in keyof Actions]-?: NonNullable<Actions[Type]> extends (
    args: never,
    params: infer Params,
  ) => void
    ? { type: Type; params: Params }
    : never;
}[keyof Actions];

/** One of the actions that the chart names in its `setup`, with the parameters it declares. */
export type EffectOf<Machine extends AnyStateMachine> = Parameters<Machine['provide']>[0] extends {
  actions?: infer Actions;
}
  ? Effects<NonNullable<Actions>>
  : never;

export interface Step<Machine extends AnyStateMachine> extends Stored<Machine> {
  /** False if the event means nothing in this state, and so there is nothing to store. */
  isAccepted: boolean;
  /** Not yet run. The caller applies them, in order, in the transaction that stores the step. */
  effects: EffectOf<Machine>[];
}

export interface StepReport {
  chart: string;
  event: string;
  value: unknown;
}

const listeners = new Set<(report: StepReport) => void>();

/** Lets the demo show server charts live. A step is reported even if its transaction then fails. */
export function onChartStep(listener: (report: StepReport) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function reported<Machine extends AnyStateMachine>(
  machine: Machine,
  event: string,
  taken: Step<Machine>,
): Step<Machine> {
  for (const listener of listeners) listener({ chart: machine.id, event, value: taken.state });
  return taken;
}

function stepOf<Machine extends AnyStateMachine>(
  [snapshot, actions]: [AnyMachineSnapshot, { type: string; params: unknown }[]],
  isAccepted: boolean,
): Step<Machine> {
  if (snapshot.status === 'error') throw snapshot.error;
  // A timer or a child would live in one process's memory, and a restart would lose it.
  const needsActor = actions.find(
    ({ type, params }) =>
      type === 'xstate.spawnChild' ||
      (params as { delay?: number } | undefined)?.delay !== undefined,
  );
  if (needsActor) throw new Error('A server chart cannot use invoke or after. Store a deadline.');
  const effects = actions
    .filter(({ type }) => !type.startsWith('xstate.'))
    .map(({ type, params }) => ({ type, params }));
  const { value: state, context } = snapshot as { value: unknown; context: unknown };
  return { state, context, effects, isAccepted } as Step<Machine>;
}

/** The first step of a server chart. */
export function firstStep<Machine extends AnyStateMachine>(
  machine: Machine,
  input: InputFrom<Machine>,
): Step<Machine> {
  return reported(
    machine,
    'xstate.init',
    stepOf(initialTransition<AnyStateMachine>(machine, input), true),
  );
}

/** Moves a stored chart by one event, and touches nothing. The caller holds the row's lock. */
export function step<Machine extends AnyStateMachine>(
  machine: Machine,
  { state, context }: Stored<Machine>,
  event: EventFromLogic<Machine>,
): Step<Machine> {
  const snapshot = machine.resolveState({ value: state, context }) as AnyMachineSnapshot;
  if (snapshot.status !== 'active' || !snapshot.can(event)) return stepOf([snapshot, []], false);
  const { type } = event as { type: string };
  return reported(
    machine,
    type,
    stepOf(transition<AnyStateMachine>(machine, snapshot, event), true),
  );
}
