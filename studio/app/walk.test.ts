import { expect, test } from 'vitest';
import { charts } from '#machines/registry.ts';
import resource from '#machines/shell/resource.chart.ts';
import { createWalker, formatWalk, walkOf } from '#machines/testing/walker.ts';
import { describeChart } from '../diagram/describe.ts';
import { shortestWalk } from './shortest.ts';
import { activeStates } from './sightings.ts';
import { choicesAt, followLink, isIgnored, valueAsText } from './walk.ts';

const walker = createWalker(resource);

test.each([
  ['', 'idle', undefined],
  ['default,resource.load:first,load.error:timeout', 'failed', undefined],
  ['default,resource.load:first,load.gone', 'loading', 'Step 2, "load.gone", cannot be taken.'],
  ['other', 'idle', '"resource" has no sample input "other".'],
  ['default,%', 'idle', 'URI malformed'],
])('the link "%s" leads to %s', (link, state, problem) => {
  const followed = followLink(walker, link);
  expect([followed.position.snapshot.value, followed.problem]).toEqual([state, problem]);
});

test('a pending call may succeed, fail or time out, and a repeated request is ignored', () => {
  const choices = choicesAt(walker, followLink(walker, 'default,resource.load:first').position);
  const heeded = choices.filter((choice) => !isIgnored(choice)).map(({ step }) => step.id);
  expect(heeded).toEqual([
    'resource.load:second',
    'resource.reload',
    'load.done:ok',
    'load.error:failed',
    'load.error:timeout',
  ]);
});

test.each(charts)('a walk through $id lights the right states and survives as a link', (chart) => {
  const [graph, walker] = [describeChart(chart), createWalker(chart)];
  let position = walker.start();
  for (let turn = 0; turn < 25; turn++) {
    const { value, context, _nodes } = position.snapshot;
    const active = _nodes.filter(({ parent }) => parent).map(({ id }) => id);
    expect(activeStates(graph, value).sort()).toEqual(active.sort());
    expect(valueAsText(context)).not.toBe('');
    const choices = choicesAt(walker, position).filter((choice) => !isIgnored(choice));
    position = choices[(turn * 7) % choices.length]?.next ?? position;
  }
  const followed = followLink(walker, formatWalk(walkOf(position)));
  expect(followed.problem).toBeUndefined();
  expect(followed.position.snapshot.value).toEqual(position.snapshot.value);
});

test('the shortest walk to a state, a transition or a scenario is found', () => {
  const stepsTo = (goal) => walkOf(shortestWalk(resource, goal)).steps;
  expect(stepsTo('resource.idle')).toEqual([]);
  expect(stepsTo('resource.failed')).toEqual(['resource.load:first', 'load.error:failed']);
  expect(stepsTo('resource.loaded/resource.reload/0').at(-1)).toBe('resource.reload');
  expect(stepsTo('What is held or under way is not fetched again')).toEqual([
    'resource.load:first',
    'resource.load:first',
  ]);
  expect(shortestWalk(resource, 'resource.nowhere')).toBeUndefined();
});

test.each(charts)('every scenario of $id has a walk', (chart) => {
  expect(Object.keys(chart.rules).filter((sentence) => !shortestWalk(chart, sentence))).toEqual([]);
});
