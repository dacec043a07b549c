import type { AnyEventObject } from 'xstate';
import type { Seen } from './chart.ts';
import { pathOf } from './definition.ts';
import { textOf } from './problem.ts';
import { trailOf, type Position } from './walker.ts';

export const isIn = (position: Position | undefined, path: string): boolean =>
  position?.snapshot._nodes.some((node) => pathOf(node) === path) ?? false;

/** The innermost active states: `open.joined.alive + outage.none`. */
export const placeOf = ({ snapshot }: Position): string =>
  snapshot._nodes
    .filter(({ type }) => type === 'atomic' || type === 'final')
    .map(pathOf)
    .sort()
    .join(' + ');

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function includes(actual: unknown, wanted: unknown): boolean {
  if (!isRecord(actual) || !isRecord(wanted) || wanted instanceof Error) {
    return textOf(actual) === textOf(wanted);
  }
  return Object.keys(wanted).every((key) => includes(actual[key], wanted[key]));
}

/** A position as the checks of a registry entry see it. */
export function seenAt(position: Position): Seen {
  const { input, step, snapshot, previous, running, timers, deeds } = position;
  const all = <Params>(name: string): Params[] =>
    trailOf(position).flatMap((at) =>
      at.deeds.filter((deed) => deed.name === name).map(({ params }) => params as Params),
    );
  return {
    input,
    step: step.id,
    event: step.event,
    before: (previous ?? position).snapshot.context,
    context: snapshot.context,
    output: snapshot.output,
    was: (path) => isIn(previous, path),
    is: (path) => isIn(position, path),
    shows: (tag) => snapshot.hasTag(tag),
    can: (event: AnyEventObject) => snapshot.status === 'active' && snapshot.can(event),
    runs: (name) => running.some(({ source }) => source === name),
    waits: (name) => timers.some(({ delay }) => delay === name),
    did: (name, params) =>
      deeds.some(
        (deed) => deed.name === name && (params === undefined || includes(deed.params, params)),
      ),
    count: (name) => all(name).length,
    all,
  };
}
