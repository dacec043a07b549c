import { walkLink, type Walk } from './walker.ts';

export interface Problem {
  /**
   * - `expectation`: the chart does something that the specification forbids.
   * - `structure`: the chart is unsound, whatever the specification says.
   * - `entry`: the registry entry is incomplete, or does not fit the chart.
   */
  kind: 'expectation' | 'structure' | 'entry';
  message: string;
  /** The shortest walk that shows it. */
  walk?: Walk;
}

/** Opens a walk in the studio of a demo on its default port. */
export const studioLink = (chartId: string, walk: Walk): string =>
  `http://localhost:3000${walkLink(chartId, walk)}`;

export function formatProblem(chartId: string, { message, walk }: Problem): string {
  if (!walk) return message;
  const steps = [`start (${walk.input})`, ...walk.steps].join(' → ');
  return `${message}\n    Path:   ${steps}\n    Studio: ${studioLink(chartId, walk)}`;
}

/** Any value as JSON text, including the errors, sets and actors that a context may hold. */
export function textOf(value: unknown): string {
  const spell = (_: string, part: unknown): unknown => {
    if (part instanceof Error) return { ...part, message: part.message };
    return part instanceof Set || part instanceof Map ? [...part] : part;
  };
  return JSON.stringify(value, spell) ?? 'undefined';
}
