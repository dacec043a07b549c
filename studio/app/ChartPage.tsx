import type { ReactNode } from 'react';
import { useLocation, useNavigate, useParams } from 'react-router-dom';
import { charts as registry } from '#machines/registry.ts';
import type { DrawnChart } from '../data.ts';
import { Canvas } from './Canvas.tsx';
import { ChartPanel } from './ChartPanel.tsx';
import { useData } from './context.ts';
import { StateDetails, TransitionDetails } from './Details.tsx';
import { linkTo } from './links.ts';
import { LiveChart } from './LiveChart.tsx';
import { NotFound } from './parts.tsx';
import { WalkChart } from './WalkChart.tsx';
import { WalkTo } from './WalkTo.tsx';

export function ChartPage(): ReactNode {
  const { charts, canWatchDemo } = useData();
  const { chart: id } = useParams();
  const { search } = useLocation();
  const query = new URLSearchParams(search);
  const chart = charts.find(({ graph }) => graph.id === id);
  const entry = registry.find((each) => each.id === id);
  if (!chart || !entry) return <NotFound what="chart" />;

  const goal = query.get('to');
  if (goal !== null) return <WalkTo chart={entry} goal={goal} />;
  // Left encoded: a walk has its own format, in which a comma and an encoded comma differ.
  const walk = /[?&]walk=([^&]*)/.exec(search)?.[1];
  if (walk !== undefined) {
    return (
      <WalkChart key={id} {...chart} chart={entry} walk={walk} scenario={query.get('scenario')} />
    );
  }
  if (canWatchDemo && query.has('live')) return <LiveChart key={id} {...chart} />;
  return <ReadChart key={id} {...chart} selected={query.get('state') ?? query.get('transition')} />;
}

function ReadChart({
  graph,
  diagram,
  selected,
}: DrawnChart & { selected: string | null }): ReactNode {
  const navigate = useNavigate();
  const transition = graph.transitions.find(({ id }) => id === selected);
  const state = graph.states.find(({ id }) => id === selected);
  const shown = state ?? graph.states[0];
  const found = transition ?? (state?.parent === undefined ? undefined : state);
  const lit = found ? [found.id] : [];
  const related = transition
    ? [transition.source, ...transition.targets]
    : graph.transitions.filter(({ source }) => lit.includes(source)).map(({ id }) => id);

  return (
    <div className="workspace">
      <Canvas
        diagram={diagram}
        lights={{ selected: lit, related }}
        focus={lit}
        onPick={(id) => void navigate(linkTo(graph, id))}
      />
      <ChartPanel key={selected} graph={graph} mode="read">
        {selected !== null && !state && !transition && (
          <p role="alert" className="problem">
            This chart has nothing called <code>{selected}</code>. It may have been renamed.
          </p>
        )}
        {transition ? (
          <TransitionDetails graph={graph} transition={transition} />
        ) : (
          shown && <StateDetails graph={graph} state={shown} />
        )}
      </ChartPanel>
    </div>
  );
}
