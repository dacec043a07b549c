/** A chart as plain data, in a product owner's words. Pictures, search and changes come from it. */
export interface ChartGraph {
  id: string;
  title: string;
  area: string;
  side: 'client' | 'server';
  /** In the order of the chart's source, parents first. The first is the chart as a whole. */
  states: GraphState[];
  transitions: GraphTransition[];
  /** What the tests check on every path. */
  invariants: string[];
  /** The sentences of the rules that the tests check. */
  scenarios: string[];
}

export interface GraphState {
  id: string;
  /** Its name within its parent, as a state value has it. */
  key: string;
  parent?: string;
  kind: 'atomic' | 'compound' | 'parallel' | 'final' | 'history';
  name: string;
  description: string;
  /** The child that a compound state starts in. */
  initial?: string;
  entry: string[];
  exit: string[];
  calls: GraphCall[];
  tags: string[];
  /** Entering or leaving the state moves money. */
  money: boolean;
}

/** Something that runs while a state is active. */
export interface GraphCall {
  id: string;
  words: string;
  /** Set when it is another chart of the registry. */
  chart?: string;
}

export interface GraphTransition {
  id: string;
  source: string;
  /** Empty when the chart stays where it is. */
  targets: string[];
  /** The event's name in the code. */
  event: string;
  cause: 'event' | 'success' | 'failure' | 'delay' | 'automatic';
  trigger: string;
  /** Such as "if the viewer can pay" or "otherwise". Empty when there is no choice. */
  condition: string;
  effects: string[];
  description: string;
  money: boolean;
  /** The source state is left and entered again. */
  restarts: boolean;
  /** The guard's and the delay's code and the actions' names: changes that the words may hide. */
  code: { guard: string; delay: string; actions: string };
}

/** The states that contain this one, nearest first. */
export function ancestorsOf(graph: ChartGraph, id: string): string[] {
  const parent = stateOf(graph, id).parent;
  return parent === undefined ? [] : [parent, ...ancestorsOf(graph, parent)];
}

export function stateOf(graph: ChartGraph, id: string): GraphState {
  const state = graph.states.find((candidate) => candidate.id === id);
  if (!state) throw new Error(`The chart "${graph.id}" has no state "${id}".`);
  return state;
}

/** A state's name after those of its parents, such as "Watching › Preview". */
export function fullNameOf(graph: ChartGraph, id: string): string {
  const path = [id, ...ancestorsOf(graph, id)].reverse().slice(1);
  return path.map((each) => stateOf(graph, each).name).join(' › ') || 'Any state';
}

/** A transition on one line: where it starts, what causes it and where it leads. */
export function sentenceOf(graph: ChartGraph, transition: GraphTransition): string {
  const cause = [transition.trigger, transition.condition].filter(Boolean).join(', ');
  return `${fullNameOf(graph, transition.source)}: ${cause} → ${outcomeOf(graph, transition)}`;
}

export function outcomeOf(graph: ChartGraph, transition: GraphTransition): string {
  return transition.targets.map((id) => fullNameOf(graph, id)).join(' and ') || 'stays';
}

export function movesMoney({ states, transitions }: ChartGraph): boolean {
  return [...states, ...transitions].some(({ money }) => money);
}
