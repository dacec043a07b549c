import { ArrowLeft, Footprints } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import {
  ancestorsOf,
  fullNameOf,
  outcomeOf,
  type ChartGraph,
  type GraphState,
  type GraphTransition,
} from '../diagram/graph.ts';
import { capitalised } from '../diagram/words.ts';
import { chartLink } from './links.ts';
import { Neighbours } from './Neighbours.tsx';
import { CauseIcon, CopyLink, MoneyTag, Section } from './parts.tsx';

interface OfChart {
  graph: ChartGraph;
}

const KINDS: Record<GraphState['kind'], string> = {
  atomic: 'State',
  compound: 'Group of states',
  parallel: 'State whose parts run side by side',
  final: 'Final state',
  history: 'Returns to where its group last was',
};

const plainItems = (texts: string[]): ReactNode[] =>
  texts.map((text) => <li key={text}>{capitalised(text)}</li>);

function StateItem({ graph, id, about }: OfChart & { id: string; about?: string }): ReactNode {
  return (
    <li>
      <Link to={chartLink(graph.id, { state: id })}>
        <b>{fullNameOf(graph, id)}</b> <small>{about}</small>
      </Link>
    </li>
  );
}

function TransitionItem(props: OfChart & { transition: GraphTransition; from?: true }): ReactNode {
  const { graph, transition, from } = props;
  return (
    <li>
      <Link to={chartLink(graph.id, { transition: transition.id })} className="with-icon">
        <CauseIcon cause={transition.cause} />
        <b>{transition.trigger}</b> <i>{transition.condition}</i>
        <small>
          {from
            ? `from ${fullNameOf(graph, transition.source)}`
            : `→ ${outcomeOf(graph, transition)}`}
        </small>
        {transition.money && <MoneyTag />}
      </Link>
    </li>
  );
}

/** The rules that the tests check, each opening the shortest walk that shows it. */
export function Scenarios({ graph }: OfChart): ReactNode {
  return (
    <Section title="Scenarios">
      {graph.scenarios.map((sentence) => (
        <li key={sentence}>
          <Link to={chartLink(graph.id, { to: sentence })} className="with-icon">
            <Footprints className="cause" /> {sentence}
          </Link>
        </li>
      ))}
    </Section>
  );
}

function Heading(props: OfChart & { id: string; kind: string; name: string }): ReactNode {
  const { graph, id, kind, name } = props;
  return (
    <>
      <div className="buttons">
        <Link
          to={chartLink(graph.id)}
          className="button"
          aria-label="All states"
          title="All states"
        >
          <ArrowLeft />
        </Link>
        <Link to={chartLink(graph.id, { to: id })} className="button">
          <Footprints /> Walk here
        </Link>
        <CopyLink>Copy link</CopyLink>
      </div>
      <p className="kind">{kind}</p>
      <h2>{name}</h2>
    </>
  );
}

/** A state in words. For the chart as a whole, it is the list of all its states. */
export function StateDetails({ graph, state }: OfChart & { state: GraphState }): ReactNode {
  const isRoot = state.parent === undefined;
  const around = ancestorsOf(graph, state.id);
  const transitions = (test: (each: GraphTransition) => boolean, from?: true): ReactNode[] =>
    graph.transitions
      .filter(test)
      .map((each) => <TransitionItem key={each.id} graph={graph} transition={each} from={from} />);

  return (
    <>
      {isRoot ? (
        <h2 className="hidden">Details</h2>
      ) : (
        <Heading
          graph={graph}
          id={state.id}
          kind={KINDS[state.kind]}
          name={fullNameOf(graph, state.id)}
        />
      )}
      <p>{state.description}</p>
      {state.money && <MoneyTag />}
      <Section title="On entry">{plainItems(state.entry)}</Section>
      <Section title="Runs meanwhile">
        {state.calls.map(({ id, words, chart }) => (
          <li key={id}>{chart ? <Link to={chartLink(chart)}>{words}</Link> : words}</li>
        ))}
      </Section>
      <Section title="On exit">{plainItems(state.exit)}</Section>
      <Section title="States">
        {graph.states
          .filter(({ id }) => ancestorsOf(graph, id).includes(state.id))
          .map(({ id, description }) => (
            <StateItem key={id} graph={graph} id={id} about={description} />
          ))}
      </Section>
      <Section title={isRoot ? 'In any state' : 'What can happen'}>
        {transitions(({ source }) => source === state.id)}
      </Section>
      <Section title="Also possible here">
        {transitions(({ source }) => around.includes(source))}
      </Section>
      <Section title="Reached by">
        {transitions(
          ({ source, targets }) => source !== state.id && targets.includes(state.id),
          true,
        )}
      </Section>
      {isRoot && <Scenarios graph={graph} />}
      <Section title="Always true">{plainItems(isRoot ? graph.invariants : [])}</Section>
      {isRoot && <Neighbours id={graph.id} />}
      <p className="note">
        In the code: <code>{state.id}</code>
        {state.tags.length > 0 && `, tagged ${state.tags.join(', ')}`}
      </p>
    </>
  );
}

export function TransitionDetails(props: OfChart & { transition: GraphTransition }): ReactNode {
  const { graph, transition } = props;
  const { source, targets, trigger, condition, description, effects, event } = transition;
  return (
    <>
      <Heading graph={graph} id={transition.id} kind="Transition" name={trigger} />
      {condition && <p className="condition">{capitalised(condition)}</p>}
      {description && <p>{description}</p>}
      {transition.money && <MoneyTag />}
      <Section title={targets.length > 0 ? 'From' : 'Stays in'}>
        {[<StateItem key={source} graph={graph} id={source} />]}
      </Section>
      <Section title="To">
        {targets.map((id) => (
          <StateItem key={id} graph={graph} id={id} />
        ))}
      </Section>
      <Section title="Effects">{plainItems(effects)}</Section>
      <p className="note">
        In the code: <code>{event || 'always'}</code>
      </p>
    </>
  );
}
