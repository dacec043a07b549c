import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router-dom';
import { counted } from '../diagram/words.ts';
import { Canvas } from './Canvas.tsx';
import { useData, useLive } from './context.ts';
import { chartLink } from './links.ts';
import { Neighbours, Party } from './Neighbours.tsx';
import { Title } from './parts.tsx';

export function OverviewPage(): ReactNode {
  const { charts, overview } = useData();
  const [query, setQuery] = useSearchParams();
  const active = useLive().current.map(({ chart }) => chart);
  const selected = overview.relations.find(({ id }) => id === query.get('chart'));
  const lit = selected ? [selected.id] : [];
  const states = charts.reduce((sum, { graph }) => sum + graph.states.length - 1, 0);
  const transitions = charts.reduce((sum, { graph }) => sum + graph.transitions.length, 0);

  return (
    <div className="workspace">
      <Canvas
        diagram={overview.diagram}
        lights={{ active, selected: lit, related: Object.keys(selected?.talksTo ?? {}) }}
        focus={lit}
        onPick={(chart) => setQuery({ chart })}
      />
      <div className="panel">
        <div className="panel-head">
          <Title>Overview</Title>
          <p className="note">
            {counted(charts.length, 'chart')} · {counted(states, 'state')} ·{' '}
            {counted(transitions, 'transition')}
          </p>
        </div>
        <div className="panel-body" key={selected?.id}>
          {selected ? (
            <>
              <h2>{selected.title}</h2>
              <p>{selected.description}</p>
              <Link className="button" to={chartLink(selected.id)}>
                Open this chart
              </Link>
              <Neighbours id={selected.id} />
            </>
          ) : (
            <>
              <p>These charts run the site. Select a box to see what it says to the others.</p>
              <ul className="items">
                {overview.relations.map(({ id, description }) => (
                  <Party key={id} id={id} about={description} />
                ))}
              </ul>
            </>
          )}
        </div>
      </div>
    </div>
  );
}
