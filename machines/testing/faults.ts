import { not, type AnyStateMachine, type AnyStateNode } from 'xstate';
import { listOf, type Chart } from './chart.ts';
import { nodesOf, pathOf, transitionsOf, type TransitionInfo } from './definition.ts';
import { createJudge, rulesOf } from './expectations.ts';
import { testChart } from './harness.ts';
import { createModel, TooManyNodes } from './model.ts';
import type { Problem } from './problem.ts';

export const FAULT_KINDS = [
  'dropped transition',
  'wrong target',
  'inverted guard',
  'changed delay',
] as const;

export interface Fault {
  kind: (typeof FAULT_KINDS)[number];
  /** Where it is, and what was done there. */
  site: string;
  /** The entry, unchanged, with a machine that has the fault. */
  chart: Chart;
}

/** Providing implementations rebuilds a machine, so the edit is made again on each copy. */
function edited(machine: AnyStateMachine, edit: (copy: AnyStateMachine) => void): AnyStateMachine {
  const provide: AnyStateMachine['provide'] = (implementations) => {
    const copy = machine.provide(implementations);
    edit(copy);
    return copy;
  };
  return Object.assign(provide({}), { provide });
}

function drop({ source, definition }: TransitionInfo): void {
  const alternatives =
    source.transitions.get(definition.eventType as string) ?? source.always ?? [];
  alternatives.splice(alternatives.indexOf(definition), 1);
}

/**
 * The next sibling of the true target. Where that would be the same place (a group's first state,
 * or a region, which is active anyway), the next sibling of an ancestor.
 */
function wrongTargetFor(target: AnyStateNode | undefined): AnyStateNode | undefined {
  const parent = target?.parent;
  if (!target || !parent) return undefined;
  const siblings = Object.values(parent.states).filter(({ type }) => type !== 'history');
  if (parent.type === 'parallel' || siblings.length < 2) return wrongTargetFor(parent);
  return siblings[(siblings.indexOf(target) + 1) % siblings.length];
}

/** Every fault of the four kinds that a chart has a place for, one at a time. */
export function faultsOf(chart: Chart): Fault[] {
  const { machine } = chart;
  const transitions = transitionsOf(machine);
  // The outside still sends an event when the chart has lost its only transition for it.
  const events = Object.fromEntries(
    transitions
      .filter(({ trigger }) => trigger.kind === 'event')
      .map(({ trigger }) => [trigger.name, undefined]),
  );
  const fault = (kind: Fault['kind'], site: string, faulty: AnyStateMachine): Fault => ({
    ...{ kind, site },
    chart: { ...chart, machine: faulty, events: { ...events, ...chart.events } as Chart['events'] },
  });

  const inTransitions = transitions.flatMap(({ id, definition }, index) => {
    const change = (
      edit: (transition: TransitionInfo, copy: AnyStateMachine) => void,
    ): AnyStateMachine =>
      edited(machine, (copy) => edit(transitionsOf(copy)[index] as TransitionInfo, copy));
    const faults = [fault('dropped transition', id, change(drop))];

    const [target, ...otherTargets] = listOf(definition.target);
    const wrong = wrongTargetFor(target);
    if (wrong) {
      const faulty = change(({ definition }, copy) => {
        const ids = [wrong, ...otherTargets].map((node) => node.id);
        Object.assign(definition, {
          target: nodesOf(copy).filter((node) => ids.includes(node.id)),
        });
      });
      faults.push(fault('wrong target', `${id} leads to ${pathOf(wrong)}`, faulty));
    }

    const { guard } = definition;
    if (guard) {
      const faulty = change(({ definition }) =>
        Object.assign(definition, { guard: not(guard as string) }),
      );
      faults.push(fault('inverted guard', id, faulty));
    }
    return faults;
  });

  // A setup may be shared with another chart, so not every delay in it is this chart's.
  const used = new Set(
    createModel(chart)
      .explore()
      .flatMap(({ timers }) => timers.map(({ delay }) => delay)),
  );
  const delays = machine.implementations.delays as Record<
    string,
    number | ((...args: unknown[]) => number)
  >;
  const inDelays = Object.entries(delays)
    .filter(([name]) => used.has(name))
    .map(([name, delay]) => {
      const longer = (...args: unknown[]): number =>
        (typeof delay === 'number' ? delay : delay(...args)) + 1;
      return fault(
        'changed delay',
        `${name} is 1 ms longer`,
        machine.provide({ delays: { [name]: longer } }),
      );
    });

  return [...inTransitions, ...inDelays];
}

class Caught extends Error {}

/**
 * The problem that gives a fault away: a broken expectation if there is one, or else a structural
 * check. That the entry no longer fits the machine does not count.
 */
export async function catchFault({ chart }: Fault): Promise<Problem | undefined> {
  const { judge, problems } = createJudge(chart, rulesOf(chart));
  const breach = (): Problem | undefined =>
    [...problems.values()].find(({ kind }) => kind === 'expectation');
  try {
    // Most faults show within a few steps, which spares the rest of the search.
    createModel(chart).explore((position) => {
      judge(position);
      if (breach()) throw new Caught();
    });
  } catch (error) {
    if (!(error instanceof Caught || error instanceof TooManyNodes)) throw error;
    return breach();
  }
  const found = (await testChart(chart)).problems;
  return (
    found.find(({ kind }) => kind === 'expectation') ??
    found.find(({ kind }) => kind === 'structure')
  );
}
