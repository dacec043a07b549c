import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import type { DrawnChart } from '../data.ts';
import { Canvas } from './Canvas.tsx';
import { ChartPanel } from './ChartPanel.tsx';
import { useLive } from './context.ts';
import { linkTo } from './links.ts';
import { OpenDemo } from './LivePage.tsx';
import { Section } from './parts.tsx';
import { activeStates, eventInWords, innermost, valueInWords } from './sightings.ts';

const SHOWN_STEPS = 30;

/** One chart, lit up by whatever runs it in the demo. */
export function LiveChart({ graph, diagram }: DrawnChart): ReactNode {
  const navigate = useNavigate();
  const live = useLive();
  const [isFollowing, setFollowing] = useState(true);
  const current = live.current.filter(({ chart }) => chart === graph.id);
  const steps = live.steps.filter(({ chart }) => chart === graph.id).slice(0, SHOWN_STEPS);
  const active = current.flatMap(({ value }) => activeStates(graph, value));

  return (
    <div className="workspace">
      <Canvas
        diagram={diagram}
        lights={{ active }}
        focus={isFollowing ? innermost(graph, active) : []}
        onPick={(id) => void navigate(linkTo(graph, id))}
      />
      <ChartPanel graph={graph} mode="live">
        <h2 className="hidden">Live</h2>
        <div role="status">
          {current.length === 0 && <p>Nothing is running this chart now.</p>}
          <Section title={graph.side === 'server' ? 'The latest one is in' : 'Now in'}>
            {current.map(({ n, place, value }) => (
              <li key={n}>
                <b>{valueInWords(graph, value)}</b> <small>{place}</small>
              </li>
            ))}
          </Section>
        </div>
        <div className="buttons">
          <OpenDemo />
          <label>
            <input
              type="checkbox"
              checked={isFollowing}
              onChange={({ target }) => setFollowing(target.checked)}
            />{' '}
            Keep in view
          </label>
        </div>
        <Section title="Latest steps">
          {steps.map(({ n, place, event, value }) => (
            <li key={n}>
              {eventInWords(graph, event)}
              <small>
                {place} → {valueInWords(graph, value)}
              </small>
            </li>
          ))}
        </Section>
      </ChartPanel>
    </div>
  );
}
