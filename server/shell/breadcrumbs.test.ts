import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writePage } from './page-html.ts';

const PAGE = readFileSync(new URL('../../index.html', import.meta.url), 'utf8');
const SITE = { url: 'https://site.example', config: { site: { display_name: 'Site' } } };

function trailOf(facts) {
  const [, data] = /ld\+json">(.*?)<\/script>/.exec(writePage(PAGE, facts, SITE)) ?? [];
  return data && JSON.parse(data).itemListElement.map(({ name, item }) => [name, item]);
}

test('a page names the way to it, and markup in a name stays text', () => {
  const label = '</script><b>$&';
  expect(
    trailOf({ title: 'About', canonicalPath: '/ada/bio', parents: [{ label, path: '/ada' }] }),
  ).toEqual([
    ['Site', 'https://site.example/'],
    [label, 'https://site.example/ada'],
    ['About', 'https://site.example/ada/bio'],
  ]);
});

test('a page that is not listed has none', () => {
  expect(trailOf({ title: 'Account', isUnlisted: true })).toBeUndefined();
  expect(trailOf({ title: 'Page not found', status: 404 })).toBeUndefined();
});
