import { useEffect, useRef, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router-dom';
import type { ChartGraph } from '../diagram/graph.ts';
import { capitalised, counted } from '../diagram/words.ts';
import { useData } from './context.ts';
import { chartLink } from './links.ts';
import { Title } from './parts.tsx';

interface ChartPanelProps {
  graph: ChartGraph;
  mode: 'read' | 'walk' | 'live';
  children: ReactNode;
  /** Stays in view while the rest scrolls. */
  footer?: ReactNode;
}

/** The panel beside a chart's picture, with the choice between reading, walking and watching. */
export function ChartPanel({ graph, mode, children, footer }: ChartPanelProps): ReactNode {
  const { canWatchDemo } = useData();
  const modes = [
    { id: 'read', words: 'Details', view: {} },
    { id: 'walk', words: 'Step through', view: { walk: '' } },
    ...(canWatchDemo ? [{ id: 'live', words: 'Live', view: { live: '' as const } }] : []),
  ];

  // A link or button in the panel often replaces itself. The keyboard then carries on from here.
  const body = useRef<HTMLDivElement>(null);
  const { key } = useLocation();
  useEffect(() => {
    body.current?.scrollTo(0, 0);
    const isFocusLost = key !== 'default' && document.activeElement === document.body;
    if (isFocusLost) body.current?.focus({ preventScroll: true });
  }, [key]);

  return (
    <div className="panel">
      <div className="panel-head">
        <Title>{graph.title}</Title>
        <p className="note">
          {capitalised(graph.area)} · {graph.side === 'server' ? 'on the server' : 'in the browser'}{' '}
          · {counted(graph.states.length - 1, 'state')}
        </p>
        <nav className="modes" aria-label="Ways to view this chart">
          {modes.map(({ id, words, view }) => (
            <Link key={id} to={chartLink(graph.id, view)} aria-current={id === mode && 'page'}>
              {words}
            </Link>
          ))}
        </nav>
      </div>
      <div ref={body} className="panel-body" role="region" aria-label={graph.title} tabIndex={0}>
        {children}
      </div>
      {footer}
    </div>
  );
}
