import { expect, it } from 'vitest';
import { openPhrasebook } from './phrasebook.ts';
import { bestLanguage } from './rules.ts';

const reword = openPhrasebook('de', {
  apps: {
    '{{name}} tipped for {{label}}': '{{name}} gibt Trinkgeld für {{label}}',
    '{{name}} gets {{shown}} and {{wins}}': '{{name}} zieht {{shown}} und {{wins}}',
    'wins {{label}}': 'gewinnt {{label}}',
  },
  browse: { '{{who}} live now': '{{who}} jetzt live', women: 'Frauen', Home: 'Start' },
  billing: {
    'It renews on {{date}} for ${{dollars}}.': 'Sie verlängert sich am {{date}} für {{dollars}} $.',
    'Nothing was changed: {{cause}}.': 'Nichts wurde geändert: {{cause}}.',
    'they owe nothing': 'es ist nichts offen',
  },
});

it.each([`L'été 1/2 <3 & more`, 'Home', '{{name}}', '$& $1', 'x tipped for y'])(
  'keeps a user’s text %s exactly',
  (label) => expect(reword(`ada tipped for ${label}`)).toBe(`ada gibt Trinkgeld für ${label}`),
);

it.each([
  ['Women live now', 'Frauen jetzt live'],
  ['ada gets 7 7 7 and wins Home', 'ada zieht 7 7 7 und gewinnt Home'],
  ['Nothing was changed: they owe nothing.', 'Nichts wurde geändert: es ist nichts offen.'],
  ['Nothing was changed: ask Bo.', 'Nichts wurde geändert: ask Bo.'],
  ['It renews on 2030-03-01 for $1019.90.', 'Sie verlängert sich am 1. März 2030 für 1.019,90 $.'],
  ['Home\n\nhttps://example.com/Home\n', 'Start\n\nhttps://example.com/Home\n'],
])('translates %j', (english, german) => expect(reword(english)).toBe(german));

it.each(['The winner gets a kiss and a hug', `Women${' live now'.repeat(100)}`, ''])(
  'leaves alone what only resembles a phrase',
  (text) => expect(reword(text)).toBe(text),
);

it('keeps to one area when asked', () => {
  expect([reword('Home', 'apps'), reword('Home', 'browse')]).toEqual(['Home', 'Start']);
});

it.each([
  [['de-CH', 'en'], 'de'],
  [['', 'pt-BR', ' FR;q=0.8', 'en'], 'fr'],
  [['fry', 'ja', '*'], 'en'],
])('chooses from %j', (tags, language) => expect(bestLanguage(tags)).toBe(language));
