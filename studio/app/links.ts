import type { ChartGraph } from '../diagram/graph.ts';

/** The studio's own pages. No chart may take one of these as its id. */
export const PAGES = ['lifecycles', 'changes', 'live'] as const;

export interface ChartView {
  state?: string;
  transition?: string;
  walk?: string;
  /** Asks for the shortest walk to a state, a transition or a scenario. */
  to?: string;
  live?: '';
}

/** An address inside the studio: what follows the `#`. */
export function chartLink(chart: string, view: ChartView = {}): string {
  const query = new URLSearchParams(Object.entries(view)).toString();
  return `/${chart}${query && `?${query}`}`;
}

/** The address of a state or a transition. */
export function linkTo(graph: ChartGraph, id: string): string {
  const state = graph.states.find((candidate) => candidate.id === id);
  if (!state) return chartLink(graph.id, { transition: id });
  return chartLink(graph.id, state.parent === undefined ? {} : { state: id });
}
