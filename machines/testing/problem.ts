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

const DEMO_ORIGIN = 'http://localhost:3000';

export function formatProblem(chartId: string, { message, walk }: Problem): string {
  if (!walk) return message;
  const steps = [`start (${walk.input})`, ...walk.steps].join(' → ');
  return `${message}\n    Path:   ${steps}\n    Studio: ${DEMO_ORIGIN}${walkLink(chartId, walk)}`;
}

/** Any value as JSON text, including the errors, sets and actors that a context may hold. */
export function textOf(value: unknown): string {
  const spell = (_: string, part: unknown): unknown => {
    if (part instanceof Error) return { ...part, message: part.message };
    return part instanceof Set || part instanceof Map ? [...part] : part;
  };
  return JSON.stringify(value, spell) ?? 'undefined';
}
