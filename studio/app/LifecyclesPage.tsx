import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { lifecycles, type Home, type Lifecycle } from '#machines/lifecycles.ts';
import { fullNameOf } from '../diagram/graph.ts';
import { useData } from './context.ts';
import { chartLink } from './links.ts';
import { Title } from './parts.tsx';

const PARTS = [
  [1, 'Accounts and billing'],
  [2, 'Rooms and browsing'],
] as const;

const STATUSES = { built: 'added', 'partly built': 'changed', 'not built yet': '' } as const;

function statusOf({ homes }: Lifecycle): keyof typeof STATUSES {
  const missing = homes.filter((home) => 'notBuilt' in home).length;
  return missing === 0 ? 'built' : missing < homes.length ? 'partly built' : 'not built yet';
}

export function LifecyclesPage(): ReactNode {
  const totals = Object.keys(STATUSES).map(
    (status) => `${lifecycles.filter((each) => statusOf(each) === status).length} ${status}`,
  );
  return (
    <div className="document">
      <Title>Lifecycles</Title>
      <p>
        Each lifecycle of the specification, with the chart that runs it or the reason why it is a
        plain rule. Of {lifecycles.length}: {totals.join(', ')}.
      </p>
      {PARTS.map(([part, title]) => (
        <section key={part}>
          <h2>{title}</h2>
          <table aria-label={title} className="stacking">
            <thead>
              <tr>
                <th scope="col">Lifecycle</th>
                <th scope="col">Where it lives</th>
              </tr>
            </thead>
            <tbody>
              {lifecycles
                .filter((lifecycle) => lifecycle.part === part)
                .map((lifecycle) => (
                  <Row key={lifecycle.name} lifecycle={lifecycle} />
                ))}
            </tbody>
          </table>
        </section>
      ))}
    </div>
  );
}

function Row({ lifecycle }: { lifecycle: Lifecycle }): ReactNode {
  const status = statusOf(lifecycle);
  return (
    <tr>
      <th scope="row">
        {lifecycle.name} <span className={`tag ${STATUSES[status]}`}>{status}</span>
      </th>
      <td>
        {lifecycle.homes.map((home, index) => (
          <p key={index}>
            <HomeInWords home={home} />
          </p>
        ))}
      </td>
    </tr>
  );
}

function HomeInWords({ home }: { home: Home }): ReactNode {
  const { charts } = useData();
  if ('notBuilt' in home) {
    return (
      <span className="note">
        To come in the {home.area} area: {home.notBuilt}
      </span>
    );
  }
  if ('rule' in home) {
    return (
      <>
        <b>A rule.</b> {home.why}
        <small>
          <code>{home.rule}</code> in <code>{home.file}</code>
        </small>
      </>
    );
  }
  const graph = charts.find((chart) => chart.graph.id === home.chart)?.graph;
  if (!graph) return <span className="problem">The chart {home.chart} is missing.</span>;
  return (
    <>
      <Link to={chartLink(graph.id)}>
        <b>{graph.title}</b>
      </Link>
      {home.note && `. ${home.note}`}
      <span className="chips">
        {home.states
          .filter((state) => graph.states.some(({ id }) => id === state))
          .map((state) => (
            <Link key={state} to={chartLink(graph.id, { state })}>
              {fullNameOf(graph, state)}
            </Link>
          ))}
      </span>
    </>
  );
}
