import { useMemo, type ReactNode } from 'react';
import { Link, useParams, useSearchParams } from 'react-router-dom';
import type { Comparison } from '../data.ts';
import { summaryOf, type Change, type ChangeKind } from '../diagram/changes.ts';
import { MARK_WORDS } from '../diagram/legend.ts';
import { Canvas } from './Canvas.tsx';
import { useData } from './context.ts';
import { NotFound, Section, Title } from './parts.tsx';

function KindTag({ kind }: { kind: ChangeKind }): ReactNode {
  return <span className={`tag ${kind}`}>{MARK_WORDS[kind]}</span>;
}

export function ChangesPage(): ReactNode {
  const { comparison } = useData();
  return (
    <div className="document">
      <Title>Changes</Title>
      {comparison ? (
        <p>
          {comparison.charts.length === 0 ? 'No chart has changed since' : 'Since'} commit{' '}
          {comparison.since}
        </p>
      ) : (
        <p>
          To see what has changed, run <code>npm run charts -- --since COMMIT</code> and open the
          file that it writes.
        </p>
      )}
      <ul className="items">
        {comparison?.charts.map(({ kind, graph, changes }) => (
          <li key={graph.id}>
            <Link to={`/changes/${graph.id}`}>
              <b>{graph.title}</b> <KindTag kind={kind} /> <small>{summaryOf(changes)}</small>
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function ChangedChartPage(): ReactNode {
  const { comparison } = useData();
  const { chart: id } = useParams();
  const chart = comparison?.charts.find(({ graph }) => graph.id === id);
  if (!comparison || !chart) return <NotFound what="changed chart" />;
  return <ChangedChart key={id} since={comparison.since} {...chart} />;
}

function ChangedChart(props: Comparison['charts'][number] & { since: string }): ReactNode {
  const { graph, diagram, changes, since } = props;
  const [query, setQuery] = useSearchParams();
  const selected = query.getAll('at');
  const marks = useMemo(() => Object.fromEntries(changes.map((c) => [c.id, c.kind])), [changes]);
  const items = (subject: Change['subject']): ReactNode[] =>
    changes
      .filter((change) => change.subject === subject)
      .map((change) => (
        <ChangeItem key={change.id} {...change} isSelected={selected.includes(change.id)} />
      ));

  return (
    <div className="workspace">
      <Canvas
        diagram={diagram}
        marks={marks}
        lights={{ selected }}
        focus={selected}
        onPick={(at) => setQuery(at in marks ? { at } : {})}
      />
      <div className="panel">
        <div className="panel-head">
          <Title>{`${graph.title}: changes`}</Title>
          <p className="note">Since {since}</p>
        </div>
        <div className="panel-body">
          <h2 className="hidden">Changes</h2>
          <Section title="States">{items('state')}</Section>
          <Section title="Transitions">{items('transition')}</Section>
        </div>
      </div>
    </div>
  );
}

function ChangeItem(props: Change & { isSelected: boolean }): ReactNode {
  const { id, kind, words, differences, isSelected } = props;
  return (
    <li>
      <Link to={`?at=${encodeURIComponent(id)}`} aria-current={isSelected}>
        <KindTag kind={kind} /> {words}
        {differences.map(({ what, before, after }) => (
          <small key={what}>
            <b>{what}:</b> <del>{before || 'none'}</del> → <ins>{after || 'none'}</ins>
          </small>
        ))}
      </Link>
    </li>
  );
}
