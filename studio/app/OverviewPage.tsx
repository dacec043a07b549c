import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { counted } from '../diagram/words.ts';
import { Canvas } from './Canvas.tsx';
import { useData, useLive } from './context.ts';
import { chartLink } from './links.ts';
import { Title } from './parts.tsx';

export function OverviewPage(): ReactNode {
  const { charts, overview } = useData();
  const navigate = useNavigate();
  const active = useLive().current.map(({ chart }) => chart);
  const titleOf = (id: string): string =>
    overview.relations.find((chart) => chart.id === id)?.title ?? id;
  const states = charts.reduce((sum, { graph }) => sum + graph.states.length - 1, 0);
  const transitions = charts.reduce((sum, { graph }) => sum + graph.transitions.length, 0);

  return (
    <div className="workspace">
      <Canvas
        diagram={overview.diagram}
        lights={{ active }}
        onPick={(id) => void navigate(chartLink(id))}
      />
      <div className="panel">
        <div className="panel-head">
          <Title>Overview</Title>
          <p className="note">
            {counted(charts.length, 'chart')} · {counted(states, 'state')} ·{' '}
            {counted(transitions, 'transition')}
          </p>
        </div>
        <div className="panel-body">
          <p>These are the charts that run the site. Open one to read it or step through it.</p>
          <ul className="items">
            {overview.relations.map(({ id, title, description, starts, talksTo }) => (
              <li key={id}>
                <Link to={chartLink(id)}>
                  <b>{title}</b>
                  <small>{description}</small>
                  {starts.length > 0 && (
                    <small>
                      <b>Starts:</b> {starts.map(titleOf).join(', ')}
                    </small>
                  )}
                  {Object.entries(talksTo).map(([party, about]) => (
                    <small key={party}>
                      <b>To {titleOf(party)}:</b> {about}
                    </small>
                  ))}
                </Link>
              </li>
            ))}
          </ul>
        </div>
      </div>
    </div>
  );
}
