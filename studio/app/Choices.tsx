import type { ReactNode } from 'react';
import type { StateValue } from 'xstate';
import type { Chart } from '#machines/testing/chart.ts';
import type { Step } from '#machines/testing/steps.ts';
import type { Position } from '#machines/testing/walker.ts';
import { callInWords, delayInWords, eventInWords } from '../diagram/describe.ts';
import { fullNameOf, type ChartGraph, type GraphTransition } from '../diagram/graph.ts';
import { CauseIcon, MoneyTag, Section } from './parts.tsx';
import { activeStates, innermost } from './sightings.ts';
import { isIgnored, sampleInWords, type Choice } from './walk.ts';

interface ChoicesProps {
  chart: Chart;
  graph: ChartGraph;
  position: Position;
  choices: Choice[];
  onChoose: (next: Position) => void;
}

const CAUSES: Record<Step['kind'], GraphTransition['cause']> = {
  start: 'automatic',
  event: 'event',
  success: 'success',
  failure: 'failure',
  timeout: 'delay',
  after: 'delay',
};

/** What can happen next: each pending call's answers, the events, and the timers. */
export function Choices({ chart, graph, position, choices, onChoose }: ChoicesProps): ReactNode {
  const leavesAt = ({ snapshot }: Position): string[] =>
    innermost(graph, activeStates(graph, snapshot.value as StateValue));
  const here = leavesAt(position);
  const enteredAt = (next: Position): string[] => leavesAt(next).filter((id) => !here.includes(id));
  const stays = ({ step, next }: Choice): number =>
    Number(step.kind === 'event' && enteredAt(next).length === 0);
  const ordered = choices.toSorted((a, b) => stays(a) - stays(b));

  const wordsOf = ({ kind, name, from }: Step): string => {
    if (kind === 'success') return 'Succeeds';
    if (kind === 'failure') return 'Fails';
    if (kind === 'timeout') return 'Times out';
    if (kind !== 'after') return eventInWords(chart, name);
    const ms = position.timers.find(({ id }) => id === from)?.ms ?? 0;
    return delayInWords(chart, name, Math.round(ms));
  };

  const buttons = (test: (choice: Choice) => boolean): ReactNode[] =>
    ordered.filter(test).map(({ step, next }) => {
      const entered = enteredAt(next);
      const sample = sampleInWords(step);
      return (
        <li key={step.id}>
          <button className="with-icon" data-step={step.id} onClick={() => onChoose(next)}>
            <CauseIcon cause={CAUSES[step.kind]} />
            <b>{wordsOf(step)}</b> {sample && <i>{sample}</i>}
            <small>→ {entered.map((id) => fullNameOf(graph, id)).join(' and ') || 'stays'}</small>
            {graph.transitions.some(({ id, money }) => money && next.taken.includes(id)) && (
              <MoneyTag />
            )}
          </button>
        </li>
      );
    });
  const ignored = buttons(isIgnored);

  return (
    <>
      {position.running.map(({ id, source }) => (
        <Section key={id} title={callInWords(chart, source)}>
          {buttons(({ step }) => step.from === id && step.kind !== 'after')}
        </Section>
      ))}
      <Section title="What happens next?">
        {buttons((choice) => choice.step.kind === 'event' && !isIgnored(choice))}
      </Section>
      <Section title="Let time pass">{buttons(({ step }) => step.kind === 'after')}</Section>
      {ignored.length > 0 && (
        <details>
          <summary className="note">Ignored here ({ignored.length})</summary>
          <ul className="items">{ignored}</ul>
        </details>
      )}
    </>
  );
}
