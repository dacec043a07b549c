import { TestModel, type TestPath } from '@xstate/test';
import type { ActorLogic, Snapshot } from 'xstate';
import type { Chart } from './chart.ts';
import { textOf } from './problem.ts';
import { placeOf } from './seen.ts';
import type { Step } from './steps.ts';
import { createWalker, trailOf, type Position } from './walker.ts';

export const MAX_NODES = 2000;

/** `@xstate/test` asks for a snapshot, and reads nothing of it. */
type Node = Snapshot<unknown> & { position: Position };
/** The type of a model's event is a step's id. */
type Move = { type: string };
export type ModelPath = TestPath<Node, Move>;

export class TooManyNodes extends Error {}

/** A third timer or child of one name shows nothing that the second did not. */
const upToTwo = (names: string[]): string[] =>
  names.toSorted().filter((name, index, all) => all[index - 2] !== name);

/** Positions with the same identity have the same future, so only the first is explored. */
export function identityOf(chart: Chart, position: Position): string {
  const { input, snapshot, running, timers } = position;
  const history = Object.entries(snapshot.historyValue as Record<string, { id: string }[]>);
  return textOf([
    [input, placeOf(position), snapshot.status],
    snapshot.status === 'error' || chart.view(snapshot.context),
    [upToTwo(running.map(({ source }) => source)), upToTwo(timers.map(({ delay }) => delay))],
    history.map(([id, nodes]) => [id, nodes.map((node) => node.id)]),
  ]);
}

export interface Model {
  /**
   * Takes every step from every node, breadth first, and gives where each one led. `visit` sees
   * them as they are found, and ends the search by throwing.
   */
  explore: (visit?: (position: Position) => void) => Position[];
  /** The fewest paths from the start that pass through all of these positions. */
  pathsTo: (positions: Position[]) => ModelPath[];
  nodeCount: () => number;
}

/**
 * A chart as `@xstate/test` models, one for each sample input. `createTestModel` refuses `invoke`
 * and `after`, so they get the walker as their logic. `allow` narrows the steps.
 */
export function createModel(
  chart: Chart,
  allow: (step: Step, position: Position) => boolean = () => true,
): Model {
  const walker = createWalker(chart);
  const nodes = new Map<string, Position>();
  const nodeAt = (position: Position): Node =>
    ({ status: 'active', output: undefined, error: undefined, position }) as const;

  function serializeState({ position }: Node): string {
    const identity = identityOf(chart, position);
    if (!nodes.has(identity)) nodes.set(identity, position);
    if (nodes.size > MAX_NODES) throw new TooManyNodes(overflowOf(chart, [...nodes.values()]));
    return identity;
  }

  function modelOf(
    input: string,
    visit: (position: Position) => void,
  ): TestModel<Node, Move, void> {
    const stepOf = new WeakMap<Move, Step>();
    const reach = (position: Position): Node => {
      visit(position);
      return nodeAt(position);
    };
    const logic = {
      getInitialSnapshot: () => reach(walker.start(input)),
      transition: ({ position }: Node, move: Move) =>
        reach(walker.apply(position, stepOf.get(move) as Step)),
    } as unknown as ActorLogic<Node, Move, void>;
    const events = ({ position }: Node): Move[] =>
      walker
        .steps(position)
        .filter((step) => allow(step, position))
        .map((step) => {
          const move = { type: step.id };
          stepOf.set(move, step);
          return move;
        });
    return new TestModel(logic, { events, serializeState });
  }

  return {
    explore(visit) {
      const found: Position[] = [];
      for (const input of Object.keys(chart.inputs)) {
        modelOf(input, (position) => {
          found.push(position);
          visit?.(position);
        }).getAllStates();
      }
      return found;
    },
    pathsTo: (positions) =>
      Object.keys(chart.inputs).flatMap((input) =>
        modelOf(input, () => {}).getPaths(() =>
          positions
            .filter((position) => position.input === input)
            .map((end) => {
              const steps = trailOf(end).map((at) => ({
                state: nodeAt(at),
                event: { type: at.step.id },
              }));
              return { state: nodeAt(end), steps, weight: steps.length - 1 };
            }),
        ),
      ),
    nodeCount: () => nodes.size,
  };
}

/** Names the parts of the context that take the most values, as those are the ones to bound. */
function overflowOf(chart: Chart, positions: Position[]): string {
  const values = new Map<string, Set<string>>();
  for (const { snapshot } of positions) {
    for (const [key, value] of Object.entries(Object(chart.view(snapshot.context)) as object)) {
      values.set(key, (values.get(key) ?? new Set<string>()).add(textOf(value)));
    }
  }
  const widest = [...values].sort(([, a], [, b]) => b.size - a.size).slice(0, 5);
  const places = new Set(positions.map(placeOf)).size;
  return (
    `The chart has more than ${MAX_NODES} nodes: ${places} combinations of states so far, and ` +
    `these numbers of values: ${widest.map(([key, { size }]) => `${key} ${size}`).join(', ')}. ` +
    'Bound them with `view` (Math.min(count, 2), Boolean(list.length)), use fewer samples, or split the chart.'
  );
}
