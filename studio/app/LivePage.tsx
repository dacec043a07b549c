import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useData, useLive } from './context.ts';
import { chartLink } from './links.ts';
import type { Sighting } from './live.ts';
import { Title } from './parts.tsx';
import { eventInWords, valueInWords } from './sightings.ts';

const SHOWN_STEPS = 40;

export function OpenDemo(): ReactNode {
  return (
    <a className="button" href="../" target="_blank" rel="noreferrer">
      <ExternalLink /> Open the demo
    </a>
  );
}

export function LivePage(): ReactNode {
  const { canWatchDemo } = useData();
  const { current, steps, isServerReachable } = useLive();
  return (
    <div className="document">
      <Title>Live demo</Title>
      {canWatchDemo ? (
        <>
          <p>
            Use the site in another window of this browser. Every chart that runs there, or on the
            server, shows up here. Open one to see its active states light up.
          </p>
          <OpenDemo />
          {!isServerReachable && (
            <p role="alert" className="problem">
              The demo’s server does not answer, so its charts are not shown. Trying again.
            </p>
          )}
          <Sightings title="Running now" sightings={current} />
          <Sightings title="Latest steps" sightings={steps.slice(0, SHOWN_STEPS)} />
        </>
      ) : (
        <p>
          This copy has no demo behind it. Run <code>npm start</code> and open{' '}
          <code>/statecharts/</code> there.
        </p>
      )}
    </div>
  );
}

function Sightings({ title, sightings }: { title: string; sightings: Sighting[] }): ReactNode {
  const { charts } = useData();
  const rows = sightings.flatMap(({ n, chart, place, event, value }) => {
    const graph = charts.find((each) => each.graph.id === chart)?.graph;
    if (!graph) return [];
    return (
      <tr key={n}>
        <th scope="row">
          <Link to={chartLink(chart, { live: '' })}>{graph.title}</Link> <small>{place}</small>
        </th>
        <td>{eventInWords(graph, event)}</td>
        <td>{valueInWords(graph, value)}</td>
      </tr>
    );
  });
  return (
    <>
      <h2>{title}</h2>
      {rows.length === 0 ? (
        <p className="note">Nothing yet.</p>
      ) : (
        <table aria-label={title}>
          <thead>
            <tr>
              <th scope="col">Chart</th>
              <th scope="col">Event</th>
              <th scope="col">State</th>
            </tr>
          </thead>
          <tbody>{rows}</tbody>
        </table>
      )}
    </>
  );
}
