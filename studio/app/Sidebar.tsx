import { Coins, GitCompare, ListChecks, Network, Radio, Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, NavLink, useNavigate } from 'react-router-dom';
import { movesMoney, type ChartGraph } from '../diagram/graph.ts';
import { capitalised, counted } from '../diagram/words.ts';
import { useData, useLive } from './context.ts';
import { chartLink } from './links.ts';
import { search, type Match } from './search.ts';

const SHOWN_MATCHES = 50;

export function Sidebar(): ReactNode {
  const graphs = useData().charts.map(({ graph }) => graph);
  const navigate = useNavigate();
  const [query, setQuery] = useState('');
  const matches = query.trim() ? search(graphs, query) : undefined;

  return (
    <nav className="sidebar" aria-label="Charts">
      <form
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          if (matches?.[0]) void navigate(matches[0].link);
        }}
      >
        <Search />
        <input
          type="search"
          aria-label="Search all charts"
          placeholder="Search all charts"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
      </form>
      <p role="status" className="note">
        {matches && counted(matches.length, 'result')}
        {matches && matches.length > SHOWN_MATCHES && `; the first ${SHOWN_MATCHES} are shown`}
      </p>
      {matches ? <Matches matches={matches} /> : <Contents graphs={graphs} />}
    </nav>
  );
}

function Matches({ matches }: { matches: Match[] }): ReactNode {
  return (
    <ul className="items">
      {matches.slice(0, SHOWN_MATCHES).map(({ link, name, place }) => (
        <li key={link}>
          <Link to={link}>
            {name} <small>{place}</small>
          </Link>
        </li>
      ))}
    </ul>
  );
}

function Contents({ graphs }: { graphs: ChartGraph[] }): ReactNode {
  const { canWatchDemo, comparison } = useData();
  const running = new Set(useLive().current.map(({ chart }) => chart));
  const areas = [...new Set(graphs.map(({ area }) => area))];

  return (
    <div className="contents">
      <NavLink to="/" end>
        <Network /> Overview
      </NavLink>
      <NavLink to="/lifecycles">
        <ListChecks /> Lifecycles
      </NavLink>
      {canWatchDemo && (
        <NavLink to="/live">
          <Radio /> Live demo
        </NavLink>
      )}
      {comparison && (
        <NavLink to="/changes">
          <GitCompare /> Changes
        </NavLink>
      )}
      {areas.map((area) => (
        <section key={area}>
          <h2>{capitalised(area)}</h2>
          {graphs
            .filter((graph) => graph.area === area)
            .map((graph) => (
              <NavLink key={graph.id} to={chartLink(graph.id)}>
                <span className="grow">{graph.title}</span>
                {running.has(graph.id) && (
                  <span className="pulse" role="img" aria-label="running" />
                )}
                {movesMoney(graph) && (
                  <Coins className="coins" role="img" aria-label="moves money" />
                )}
                {graph.side === 'server' && <span className="tag">server</span>}
              </NavLink>
            ))}
        </section>
      ))}
    </div>
  );
}
