import type { StateValue } from 'xstate';
import { fullNameOf, type ChartGraph } from '../diagram/graph.ts';
import { capitalised, spelledOut } from '../diagram/words.ts';

/** The ids of the states that a state value names, with the groups around them. */
export function activeStates(graph: ChartGraph, value: StateValue): string[] {
  const below = (parent: string | undefined, rest: StateValue = {}): string[] =>
    Object.entries(typeof rest === 'string' ? { [rest]: {} } : rest).flatMap(([key, deeper]) => {
      const state = graph.states.find((each) => each.parent === parent && each.key === key);
      return state ? [state.id, ...below(state.id, deeper)] : [];
    });
  return below(graph.states[0]?.id, value);
}

/** Those of the states that contain no others. */
export function innermost(graph: ChartGraph, ids: string[]): string[] {
  return ids.filter((id) => !graph.states.some(({ parent }) => parent === id));
}

export function valueInWords(graph: ChartGraph, value: StateValue): string {
  const names = innermost(graph, activeStates(graph, value)).map((id) => fullNameOf(graph, id));
  return names.join(' and ') || 'Running';
}

export function eventInWords(graph: ChartGraph, type: string): string {
  if (type === 'xstate.init') return 'The chart starts';
  const known = graph.transitions.find(({ event }) => event === type);
  return known?.trigger ?? capitalised(spelledOut(type));
}
