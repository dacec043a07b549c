import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useData } from './context.ts';
import { chartLink } from './links.ts';
import { Section } from './parts.tsx';

/** A chart, or an outside party such as the API. */
export function Party({ id, about }: { id: string; about?: string }): ReactNode {
  const chart = useData().overview.relations.find((each) => each.id === id);
  const words = (
    <>
      <b>{chart?.title ?? id}</b> <small>{about}</small>
    </>
  );
  return <li>{chart ? <Link to={chartLink(id)}>{words}</Link> : words}</li>;
}

/** Who starts a chart and talks to it, and whom it starts and talks to. */
export function Neighbours({ id }: { id: string }): ReactNode {
  const { relations } = useData().overview;
  const { starts = [], talksTo = {} } = relations.find((chart) => chart.id === id) ?? {};
  const party = (other: string, about?: string): ReactNode => (
    <Party key={other} id={other} about={about} />
  );
  return (
    <>
      <Section title="Started by">
        {relations.filter((other) => other.starts.includes(id)).map((other) => party(other.id))}
      </Section>
      <Section title="Starts">{starts.map((other) => party(other))}</Section>
      <Section title="Talks to">
        {Object.entries(talksTo).map(([other, about]) => party(other, about))}
      </Section>
      <Section title="Addressed by">
        {relations
          .filter((other) => id in other.talksTo)
          .map((other) => party(other.id, other.talksTo[id]))}
      </Section>
    </>
  );
}
