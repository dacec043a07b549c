import type { Chart, Deed } from './chart.ts';
import { pathOf } from './definition.ts';
import { placeOf } from './seen.ts';
import { stepWords } from './steps.ts';
import { trailOf, walkOf, type Position, type Walk } from './walker.ts';

/** A path in plain words. */
export interface Scenario {
  title: string;
  walk: Walk;
  lines: [keyword: 'Given' | 'When' | 'Then' | 'And', text: string][];
}

function deedWords(chart: Chart, { kind, name }: Deed): string {
  const started = chart.calls[name]?.words ?? name;
  const words = {
    call: `it calls "${started}"`,
    activity: `it starts "${started}"`,
    effect: `it does "${chart.effects[name] ?? name}"`,
    emit: `it announces ${name}`,
    send: `it sends ${name}`,
  }[kind];
  return chart.money?.includes(name) ? `${words}, which moves money` : words;
}

function outcomeWords(
  chart: Chart,
  { snapshot, previous, deeds, timers, taken }: Position,
): string[] {
  if (previous && taken.length === 0) return ['nothing happens'];
  const entered = snapshot._nodes.filter(
    (node) => Object.keys(node.states).length === 0 && !previous?.snapshot._nodes.includes(node),
  );
  const started = timers.filter((timer) => !previous?.timers.some((t) => t === timer));
  return [
    ...entered.map((node) => `it is in "${pathOf(node) || chart.id}": ${node.description}`),
    ...(entered.length === 0 ? ['it stays where it is'] : []),
    ...deeds.map((deed) => deedWords(chart, deed)),
    ...started.map(
      ({ delay, ms }) => `it waits ${ms / 1000} s (${chart.delays[delay]?.words ?? delay})`,
    ),
  ];
}

export function scenarioOf(chart: Chart, end: Position): Scenario {
  const lines = trailOf(end).flatMap((position): Scenario['lines'] => {
    const { previous, input, step } = position;
    const outcomes = outcomeWords(chart, position);
    const sample = Object.keys(chart.inputs).length > 1 ? ` as "${input}"` : '';
    return [
      previous ? ['When', stepWords(chart, step)] : ['Given', `"${chart.title}" starts${sample}`],
      ...outcomes.map((text, index): Scenario['lines'][number] => [
        previous && index === 0 ? 'Then' : 'And',
        text,
      ]),
    ];
  });
  const title = end.previous
    ? `In ${placeOf(end.previous)}: ${stepWords(chart, end.step)}`
    : 'The start';
  return { title, walk: walkOf(end), lines };
}
