import { expect, test } from 'vitest';
import { charts } from '#machines/registry.ts';
import { describeChart } from '../diagram/describe.ts';
import { chartLink } from './links.ts';
import { search } from './search.ts';

const tip = describeChart(charts.find(({ id }) => id === 'tip'));

test('typed quotes find curly ones, and the other way round', () => {
  const graphs = ['A model’s “tips”', `A model's "tips"`].map((title) => ({ ...tip, title }));
  for (const { title } of graphs) expect(search(graphs, title)).toHaveLength(2);
});

test('a scenario is found, and leads to its walk', () => {
  const [name] = tip.scenarios;
  expect(search([tip], name)).toContainEqual({
    name,
    place: 'Scenario in Tipping',
    link: chartLink('tip', { to: name }),
  });
});
