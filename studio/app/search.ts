import { fullNameOf, sentenceOf, type ChartGraph } from '../diagram/graph.ts';
import { chartLink } from './links.ts';

export interface Match {
  link: string;
  name: string;
  /** What it is, and in which chart. */
  place: string;
}

/** The charts' texts have curly quotes, which a keyboard does not type. */
const plain = (text: string): string =>
  text.toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** The charts, states, transitions and scenarios with every word of the query. Names come first. */
export function search(graphs: ChartGraph[], query: string): Match[] {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const holdsAll = (...texts: string[]): boolean => {
    const text = plain(texts.join(' '));
    return words.every((word) => text.includes(word));
  };
  const money = (moves: boolean): string => (moves ? 'moves money' : '');

  const entries = graphs.flatMap((graph) => [
    ...graph.states.map(({ id, parent, description, entry, exit, calls, ...state }) => ({
      link: chartLink(graph.id, parent ? { state: id } : {}),
      name: parent ? fullNameOf(graph, id) : graph.title,
      place: parent ? `State in ${graph.title}` : 'Chart',
      rank: parent ? 1 : 0,
      more: [id, description, ...entry, ...exit, ...calls.map((c) => c.words), money(state.money)],
    })),
    ...graph.transitions.map((transition) => ({
      link: chartLink(graph.id, { transition: transition.id }),
      name: sentenceOf(graph, transition),
      place: `Transition in ${graph.title}`,
      rank: 3,
      more: [
        transition.event,
        transition.description,
        ...transition.effects,
        money(transition.money),
      ],
    })),
    ...graph.scenarios.map((scenario) => ({
      link: chartLink(graph.id, { to: scenario }),
      name: scenario,
      place: `Scenario in ${graph.title}`,
      rank: 3.5,
      more: [],
    })),
  ]);
  return entries
    .filter(({ name, more }) => holdsAll(name, ...more))
    .map((entry) => ({ ...entry, rank: entry.rank + (holdsAll(entry.name) ? 0 : 1.5) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ link, name, place }) => ({ link, name, place }));
}
