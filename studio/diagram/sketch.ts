import type { Shape, Sketch, SketchLink, SketchNode } from './diagram.ts';
import {
  ancestorsOf,
  stateOf,
  type ChartGraph,
  type GraphState,
  type GraphTransition,
} from './graph.ts';
import { typeset, type Paragraph, type Passage, type Span, type TextStyle } from './text.ts';

const NO_TEXT = { width: 0, height: 0, rows: [] };
const MOVES_MONEY: Paragraph = { icon: 'money', spans: [{ text: 'Moves money', style: 'money' }] };

const spans = (style: TextStyle, text: string): Span[] => (text ? [{ text, style }] : []);
const filled = (paragraphs: Paragraph[]): Paragraph[] =>
  paragraphs.filter((paragraph) => paragraph.spans.length > 0);

/** Decides what a chart's picture says: which boxes, which arrows, and the words on each. */
export function sketchChart(graph: ChartGraph): Sketch {
  const links = new Map<string, { from: string; to: string; transitions: GraphTransition[] }>();
  /** The "anywhere" nodes, by id, with the group that each is drawn in. */
  const origins = new Map<string, { source: string; group?: string }>();

  for (const transition of graph.transitions) {
    for (const to of arrowTargets(graph, transition)) {
      let from = transition.source;
      const around = ancestorsOf(graph, to);
      if (around.includes(from)) {
        // One node beside each target, as a shared one sends long arrows across the picture.
        // A long list of alternatives does share one, so that it reads as one decision.
        const rivals = graph.transitions.filter(
          ({ source, event }) => source === from && event === transition.event,
        );
        from = `${from} anywhere ${rivals.length > 3 ? transition.event : to}`;
        if (!origins.has(from)) origins.set(from, { source: transition.source, group: around[0] });
      }
      const link = links.get(`${from}\n${to}`) ?? { from, to, transitions: [] };
      link.transitions.push(transition);
      links.set(`${from}\n${to}`, link);
    }
  }

  const nodeOf = (state: GraphState): SketchNode => {
    const inside = graph.states
      .filter(({ parent }) => parent === state.id)
      .sort((a, b) => Number(b.id === state.initial) - Number(a.id === state.initial));
    const children = [
      ...[...origins]
        .filter(([, { group }]) => group === state.id)
        .map(([id, { source }]) => anywhereNode(id, stateOf(graph, source))),
      ...inside.map(nodeOf),
    ];
    if (state.initial) {
      children.unshift({ id: `${state.id} start`, shape: 'start', text: NO_TEXT, children: [] });
    }
    return {
      id: state.id,
      shape: shapeOf(graph, state),
      text: stateText(graph, state),
      children,
    };
  };

  return {
    title: graph.title,
    root: nodeOf(stateOf(graph, graph.states[0]?.id ?? graph.id)),
    links: [
      ...[...links.values()].map(({ from, to, transitions }): SketchLink => ({
        from,
        to,
        style: linkStyle(transitions),
        label: typeset([originPassage(graph, from, to), ...transitions.map(labelPassage)], {
          maxWidth: 165,
          padX: 8,
          padY: 4,
        }),
      })),
      ...graph.states.flatMap(({ id, initial }): SketchLink[] =>
        initial ? [{ from: `${id} start`, to: initial, style: 'plain' }] : [],
      ),
    ],
  };
}

/** A transition to its own state, or to a group around it, is listed in the state instead. */
function arrowTargets(graph: ChartGraph, { source, targets }: GraphTransition): string[] {
  const around = [source, ...ancestorsOf(graph, source)];
  return targets.filter((target) => !around.includes(target));
}

function linkStyle(transitions: GraphTransition[]): SketchLink['style'] {
  if (transitions.some(({ money }) => money)) return 'money';
  return transitions.every(({ cause }) => cause === 'failure') ? 'dashed' : 'plain';
}

function shapeOf(graph: ChartGraph, state: GraphState): Shape {
  if (state.parent === undefined) return 'sheet';
  if (state.kind === 'final') return 'final';
  if (stateOf(graph, state.parent).kind === 'parallel') return 'region';
  return state.kind === 'compound' || state.kind === 'parallel' ? 'group' : 'state';
}

function anywhereNode(id: string, source: GraphState): SketchNode {
  const words = source.parent === undefined ? 'From any state' : `From anywhere in ${source.name}`;
  const paragraphs = [{ spans: spans('key', words) }];
  const text = typeset([{ paragraphs }], { maxWidth: 180, padX: 12, padY: 5 });
  return { id, shape: 'anywhere', text, children: [] };
}

/** The label of an arrow that leaves a group sits outside it, so it says where it comes from. */
function originPassage(graph: ChartGraph, from: string, to: string): Passage {
  const source = graph.states.find(({ id }) => id === from);
  const leavesGroup = source?.parent && !ancestorsOf(graph, to).includes(source.parent);
  return { paragraphs: leavesGroup ? [{ spans: spans('plain', `In ${source.name}:`) }] : [] };
}

/** A condition says enough for an automatic transition, and a trigger is not repeated. */
function causeSpans(
  { cause, trigger, condition }: GraphTransition,
  above?: GraphTransition,
): Span[] {
  const isImplied = condition !== '' && (cause === 'automatic' || trigger === above?.trigger);
  return [...spans('trigger', isImplied ? '' : trigger), ...spans('condition', condition)];
}

function labelPassage(transition: GraphTransition, index: number, all: GraphTransition[]): Passage {
  const { id, cause, effects, money } = transition;
  const lines = [
    ...causeSpans(transition, all[index - 1]),
    ...spans('plain', effects.length ? `→ ${effects.join('; ')}` : ''),
  ];
  return {
    id,
    paragraphs: [
      ...lines.map((span, at) => ({ spans: [span], indented: true, icon: at ? undefined : cause })),
      ...(money ? [MOVES_MONEY] : []),
    ],
  };
}

/** The row of a transition that has no arrow. */
function stayPassage(graph: ChartGraph, transition: GraphTransition): Passage {
  const { id, source, cause, effects, description, money } = transition;
  const [target = source] = transition.targets;
  const restarted =
    target === source ? 'start again' : `start ${stateOf(graph, target).name} again`;
  const outcome = [...effects, ...(transition.restarts || target !== source ? [restarted] : [])];
  const result =
    outcome.join('; ') || description || (transition.code.actions ? 'handled' : 'no change');
  return {
    id,
    paragraphs: [
      {
        icon: cause,
        spans: [...causeSpans(transition), ...spans('plain', `→ ${result}`)],
      },
      ...(money ? [MOVES_MONEY] : []),
    ],
  };
}

function stateText(graph: ChartGraph, state: GraphState): SketchNode['text'] {
  const isRoot = state.parent === undefined;
  const isGroup = state.kind === 'compound' || state.kind === 'parallel';
  const listed = (key: string, items: string[]): Paragraph => ({
    spans: items.length ? [...spans('key', key), ...spans('plain', items.join('; '))] : [],
  });
  const stays = graph.transitions
    .filter((each) => each.source === state.id && arrowTargets(graph, each).length === 0)
    .map((each) => stayPassage(graph, each));

  const heading = filled([
    { spans: isRoot ? spans('title', graph.title) : spans('name', state.name) },
    { spans: spans('about', state.description) },
    { spans: spans('key', state.kind === 'parallel' ? 'These parts run side by side.' : '') },
  ]);
  const work = filled([
    listed(isRoot ? 'At the start:' : 'On entry:', state.entry),
    ...state.calls.map(({ words }): Paragraph => ({ icon: 'call', spans: spans('plain', words) })),
    listed(isRoot ? 'At the end:' : 'On exit:', state.exit),
    ...(state.money ? [MOVES_MONEY] : []),
    { spans: spans('key', isRoot && stays.length > 0 ? 'In any state:' : '') },
  ]);

  const maxWidth = isRoot ? 640 : isGroup ? 340 : stays.length > 2 ? 290 : 210;
  return typeset([{ paragraphs: heading }, { paragraphs: work }, ...stays], {
    maxWidth,
    padX: 12,
    padTop: 8,
    padY: isRoot || isGroup ? 4 : state.kind === 'final' ? 9 : 6,
  });
}
