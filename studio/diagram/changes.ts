import {
  fullNameOf,
  outcomeOf,
  sentenceOf,
  stateOf,
  type ChartGraph,
  type GraphState,
  type GraphTransition,
} from './graph.ts';
import { counted } from './words.ts';

export type ChangeKind = 'added' | 'removed' | 'changed';

export interface Difference {
  what: string;
  before: string;
  after: string;
}

export interface Change {
  kind: ChangeKind;
  subject: 'state' | 'transition';
  /** Its id in {@link ChartChanges.graph}. */
  id: string;
  words: string;
  differences: Difference[];
}

export interface ChartChanges {
  kind: ChangeKind;
  /** Today's chart with whatever was removed put back, so that one picture shows both. */
  graph: ChartGraph;
  changes: Change[];
}

type Facts = Record<string, string>;

/** The charts that differ between two versions of the registry. */
export function compareCharts(before: ChartGraph[], after: ChartGraph[]): ChartChanges[] {
  const emptied = (graph: ChartGraph): ChartGraph => ({ ...graph, states: [], transitions: [] });
  const kept = after.map((graph): ChartChanges => {
    const old = before.find(({ id }) => id === graph.id);
    return { kind: old ? 'changed' : 'added', ...compare(old ?? emptied(graph), graph) };
  });
  const removed = before
    .filter((old) => !after.some(({ id }) => id === old.id))
    .map((old): ChartChanges => ({ kind: 'removed', ...compare(old, emptied(old)) }));
  return [...kept, ...removed].filter(
    ({ kind, changes }) => kind !== 'changed' || changes.length > 0,
  );
}

function compare(before: ChartGraph, after: ChartGraph): Omit<ChartChanges, 'kind'> {
  const changes: Change[] = [];
  const note = (change: Omit<Change, 'kind' | 'differences'>, old?: Facts, now?: Facts): void => {
    if (!old || !now) {
      changes.push({ ...change, kind: now ? 'added' : 'removed', differences: [] });
      return;
    }
    const differences = Object.entries(now)
      .map(([what, value]) => ({ what, before: old[what] ?? '', after: value }))
      .filter((difference) => difference.before !== difference.after);
    if (differences.length > 0) changes.push({ ...change, kind: 'changed', differences });
  };

  const lostStates = before.states.filter((old) => !after.states.some(({ id }) => id === old.id));
  const states = [...after.states, ...lostStates];
  for (const { id, parent } of states) {
    const [old, now] = [before, after].map((graph) => {
      const state = graph.states.find((candidate) => candidate.id === id);
      return state && stateFacts(graph, state);
    });
    // A chart that comes or goes is reported as such, and not as one more state.
    if (!parent && !(old && now)) continue;
    const words = parent ? fullNameOf({ ...after, states }, id) : 'The chart as a whole';
    note({ subject: 'state', id, words }, old, now);
  }

  const partners = pairUp(before.transitions, after.transitions);
  for (const transition of after.transitions) {
    const old = partners.get(transition);
    note(
      { subject: 'transition', id: transition.id, words: sentenceOf(after, transition) },
      old && transitionFacts(before, old),
      transitionFacts(after, transition),
    );
  }
  const paired = new Set(partners.values());
  const lostTransitions = before.transitions
    .filter((old) => !paired.has(old))
    // Its id may belong to another transition now.
    .map((old) => ({ ...old, id: `${old.id} removed` }));
  for (const old of lostTransitions) {
    const words = sentenceOf(before, old);
    note({ subject: 'transition', id: old.id, words }, transitionFacts(before, old));
  }

  const transitions = [...after.transitions, ...lostTransitions];
  return { graph: { ...after, states, transitions }, changes };
}

/**
 * Finds each transition's earlier self. Ids count a state's branches, so they shift when one is
 * inserted: the closest likeness decides instead.
 */
function pairUp(
  before: GraphTransition[],
  after: GraphTransition[],
): Map<GraphTransition, GraphTransition> {
  const likenesses: ((transition: GraphTransition) => unknown[])[] = [
    ({ event, code, targets }) => [event, code.guard, targets],
    ({ event, code }) => [event, code.guard],
    ({ event, targets }) => [event, targets],
    ({ cause, event, targets }) => [cause === 'delay' || event, targets],
    ({ event }) => [event],
  ];
  const partners = new Map<GraphTransition, GraphTransition>();
  const free = new Set(before);
  for (const likeness of likenesses) {
    const keyOf = (each: GraphTransition): string => JSON.stringify([each.source, likeness(each)]);
    for (const transition of after.filter((each) => !partners.has(each))) {
      const partner = [...free].find((old) => keyOf(old) === keyOf(transition));
      if (!partner) continue;
      partners.set(transition, partner);
      free.delete(partner);
    }
  }
  return partners;
}

const yesOrNo = (fact: boolean): string => (fact ? 'yes' : 'no');

function stateFacts(graph: ChartGraph, state: GraphState): Facts {
  return {
    description: state.description,
    kind: state.kind,
    'first state': state.initial ? stateOf(graph, state.initial).name : '',
    'on entry': state.entry.join('; '),
    'on exit': state.exit.join('; '),
    runs: state.calls.map(({ words }) => words).join('; '),
    tags: state.tags.join(', '),
    'moves money': yesOrNo(state.money),
  };
}

function transitionFacts(graph: ChartGraph, transition: GraphTransition): Facts {
  return {
    trigger: transition.trigger,
    condition: transition.condition,
    target: outcomeOf(graph, transition),
    effects: transition.effects.join('; '),
    description: transition.description,
    'moves money': yesOrNo(transition.money),
    restarts: yesOrNo(transition.restarts),
    'guard code': transition.code.guard,
    actions: transition.code.actions,
    'delay code': transition.code.delay,
  };
}

/** Such as "1 state added, 2 transitions changed". */
export function summaryOf(changes: Change[]): string {
  return (['state', 'transition'] as const)
    .flatMap((subject) =>
      (['added', 'removed', 'changed'] as const).flatMap((kind) => {
        const { length } = changes.filter((each) => each.subject === subject && each.kind === kind);
        return length > 0 ? `${counted(length, subject)} ${kind}` : [];
      }),
    )
    .join(', ');
}
