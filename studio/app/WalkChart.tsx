import { RotateCcw, Undo2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import type { StateValue } from 'xstate';
import type { Chart } from '#machines/testing/chart.ts';
import { stepWords } from '#machines/testing/steps.ts';
import { createWalker, trailOf, type Position } from '#machines/testing/walker.ts';
import type { DrawnChart } from '../data.ts';
import { capitalised, spelledOut } from '../diagram/words.ts';
import { Canvas } from './Canvas.tsx';
import { ChartPanel } from './ChartPanel.tsx';
import { Choices } from './Choices.tsx';
import { ContextTable } from './ContextTable.tsx';
import { Scenarios } from './Details.tsx';
import { CopyLink, MoneyTag, Section } from './parts.tsx';
import { activeStates, innermost, valueInWords } from './sightings.ts';
import { choicesAt, deedInWords, followLink, linkOfWalk } from './walk.ts';

interface WalkProps extends DrawnChart {
  chart: Chart;
  walk: string;
  /** The sentence of the rule that this walk shows. */
  scenario: string | null;
}

/** Stepping through a chart. The whole walk is in the address, so any moment can be shared. */
export function WalkChart({ chart, graph, diagram, walk, scenario }: WalkProps): ReactNode {
  const navigate = useNavigate();
  const walker = useMemo(() => createWalker(chart), [chart]);
  const { position, problem } = useMemo(() => followLink(walker, walk), [walker, walk]);
  const choices = useMemo(() => choicesAt(walker, position), [walker, position]);
  const { snapshot, previous, taken } = position;

  const linkOf = (to: Position): string => linkOfWalk(chart, to);
  const go = (to?: Position): void => void (to && navigate(linkOf(to)));
  const whereIs = (at: Position): string => valueInWords(graph, at.snapshot.value as StateValue);
  const active = activeStates(graph, snapshot.value as StateValue);
  const inputs = Object.keys(chart.inputs);
  const trail = (
    <Section title="The walk so far">
      {trailOf(position).map((at, index) => (
        <li key={index}>
          <Link to={linkOf(at)}>
            {index > 0 && `${index}. `}
            {capitalised(stepWords(chart, at.step))} <small>→ {whereIs(at)}</small>
          </Link>
        </li>
      ))}
    </Section>
  );

  return (
    <div className="workspace">
      <Canvas
        diagram={diagram}
        lights={{ active, taken, open: choices.flatMap(({ next }) => next.taken.slice(0, 1)) }}
        focus={innermost(graph, active)}
        onPick={(id) => go(choices.find(({ next }) => next.taken[0] === id)?.next)}
      />
      <ChartPanel graph={graph} mode="walk" footer={<ContextTable position={position} />}>
        <h2 className="hidden">Step through</h2>
        <div className="buttons">
          <button disabled={!previous} onClick={() => go(previous)}>
            <Undo2 /> Undo
          </button>
          <button disabled={!previous} onClick={() => go(trailOf(position)[0])}>
            <RotateCcw /> Restart
          </button>
          <CopyLink>Share</CopyLink>
        </div>
        {problem && (
          <p role="alert" className="problem">
            This link does not fit today’s chart, so the walk stops early. {problem}
          </p>
        )}
        {scenario && graph.scenarios.includes(scenario) && (
          <div>
            <p className="kind">Scenario</p>
            <p>{scenario}</p>
          </div>
        )}
        {inputs.length > 1 && !previous && (
          <label className="buttons">
            Start as
            <select
              value={position.input}
              onChange={({ target }) => go(walker.start(target.value))}
            >
              {inputs.map((input) => (
                <option key={input} value={input}>
                  {spelledOut(input)}
                </option>
              ))}
            </select>
          </label>
        )}
        <div role="status" className="now">
          <p className="kind">{snapshot.status === 'done' ? 'Finished in' : 'Now in'}</p>
          <b>{whereIs(position)}</b>
          {position.deeds.map((deed, index) => (
            <small key={index}>{capitalised(deedInWords(chart, deed))}</small>
          ))}
          {graph.transitions.some(({ id, money }) => money && taken.includes(id)) && <MoneyTag />}
          {snapshot.status === 'error' && (
            <p className="problem">The chart threw: {String(snapshot.error)}</p>
          )}
        </div>
        {previous && scenario && trail}
        <Choices chart={chart} graph={graph} position={position} choices={choices} onChoose={go} />
        {previous && !scenario && trail}
        {!previous && <Scenarios graph={graph} />}
      </ChartPanel>
    </div>
  );
}
