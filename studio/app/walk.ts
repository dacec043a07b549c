import type { Chart, Deed } from '#machines/testing/chart.ts';
import type { Step } from '#machines/testing/steps.ts';
import {
  formatWalk,
  parseWalk,
  walkOf,
  type Position,
  type Walker,
} from '#machines/testing/walker.ts';
import { callInWords, effectInWords, eventInWords } from '../diagram/describe.ts';
import { spelledOut } from '../diagram/words.ts';

export interface Choice {
  step: Step;
  /** Where the step would lead. */
  next: Position;
}

/** Follows a link's walk as far as it goes: the chart may have changed since it was shared. */
export function followLink(walker: Walker, text: string): { position: Position; problem?: string } {
  let position = walker.start();
  if (text === '') return { position };
  try {
    const { input, steps } = parseWalk(text);
    position = walker.start(input);
    for (const [index, id] of steps.entries()) {
      const step = walker.steps(position).find((candidate) => candidate.id === id);
      if (!step) return { position, problem: `Step ${index + 1}, "${id}", cannot be taken.` };
      position = walker.apply(position, step);
    }
    return { position };
  } catch (error) {
    return { position, problem: (error as Error).message };
  }
}

export function linkOfWalk(chart: Chart, position: Position): string {
  return `/${chart.id}?walk=${formatWalk(walkOf(position))}`;
}

export function choicesAt(walker: Walker, position: Position): Choice[] {
  return walker.steps(position).map((step) => ({ step, next: walker.apply(position, step) }));
}

/** An event that the chart ignores. An answer or a timer is used up even if nothing moves. */
export function isIgnored({ step, next }: Choice): boolean {
  return step.kind === 'event' && next.taken.length === 0 && next.snapshot.status !== 'error';
}

export function deedInWords(chart: Chart, { kind, name }: Deed): string {
  if (kind === 'effect') return effectInWords(chart, name);
  if (kind === 'call' || kind === 'activity') return `Starts: ${callInWords(chart, name)}`;
  return `${kind === 'emit' ? 'Announces' : 'Sends'}: ${eventInWords(chart, name)}`;
}

/** Which sample a step uses, when that says anything. */
export function sampleInWords({ sample }: Step): string {
  return sample && !['ok', 'failed', 'timeout'].includes(sample) ? spelledOut(sample) : '';
}

/** A value of the context as text. Samples may hold errors, sets and maps, which JSON drops. */
export function valueAsText(value: unknown): string {
  const readable = (_key: string, part: unknown): unknown => {
    if (part instanceof Error) return `${part.name}: ${part.message}`;
    return part instanceof Set || part instanceof Map ? [...part] : part;
  };
  return JSON.stringify(value, readable, 1)?.replace(/^( +)"(\w+)":/gm, '$1$2:') ?? 'not set';
}
