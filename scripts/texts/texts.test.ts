import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { describe, expect, it, onTestFinished } from 'vitest';
import { SITE_LANGUAGES } from '#protocol/languages/rules.ts';
import { readEnglish, readTranslation, writeTranslation } from './catalogue.ts';
import { faultsOf, mergeInto, missingFrom } from './checks.ts';
import { phrasesIn } from './phrases.ts';

const english = readEnglish('.');

describe.each(SITE_LANGUAGES.filter((language) => language !== 'en'))('%s', (language) => {
  it('has every text, with the placeholders of the English, and no others', () => {
    const translation = readTranslation('.', language, english);
    expect(faultsOf(english, translation)).toEqual([]);
    const missing = Object.entries(missingFrom(english, translation));
    const counts = missing.map(([group, texts]) => `${group}: ${Object.keys(texts).length}`);
    expect(counts, `See: npm run texts -- missing ${language}`).toEqual([]);
  });
});

describe('merging', () => {
  const source = {
    room: { hi: 'Hi {{name}}', fans_one: 'One fan', fans_other: '{{count}} fans' },
  };

  it.each([
    [{ hi: 'Hallo {{Name}}' }, 'room hi needs the placeholders [{{name}}], but has [{{Name}}]'],
    [{ hi: 'Hallo' }, 'room hi needs the placeholders [{{name}}], but has []'],
    [{ hi: ' ' }, 'room hi is empty'],
    [{ bye: 'Tschüss' }, 'room bye has no English text'],
    [{ fans_other: '{{count}} Fans' }, 'room fans_other needs fans_one too'],
  ])('refuses %j', (room, fault) => {
    const translation = {};
    expect(mergeInto(translation, source, { room })).toEqual([fault]);
    expect(missingFrom(source, translation)).toEqual(source);
  });

  it('asks again for a text whose placeholder was changed', () => {
    const translation = {
      room: { hi: 'Hallo {{user}}', fans_one: '{{count}} Fan', fans_other: '{{count}} Fans' },
    };
    expect(missingFrom(source, translation)).toEqual({ room: { hi: 'Hi {{name}}' } });
  });

  it('stores texts and phrases where the product reads them, and drops unused ones', () => {
    const root = mkdtempSync(join(tmpdir(), 'texts-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const files = {
      'views/locales/en/room.json': '{"chat":{"hi":"Hi","bye":"Bye"}}',
      'views/locales/de/room.json': '{"gone":"Weg"}',
      'protocol/languages/phrases/de.json': '{"tips":{"Gone.":"Weg."}}',
      'server/tips/thanks.ts': 'phrase`Thanks, ${user.name}.`',
      'actors/none.ts': '',
    };
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    const wanted = readEnglish(root);
    const translation = readTranslation(root, 'de', wanted);
    expect(faultsOf(wanted, translation)).toHaveLength(2);

    const [key] = Object.keys(wanted['phrases/tips']);
    const given = { room: { 'chat.hi': 'Hallo' }, 'phrases/tips': { [key]: 'Danke, {{name}}.' } };
    expect(mergeInto(translation, wanted, given)).toEqual([]);
    writeTranslation(root, 'de', wanted, translation);

    const read = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));
    expect(read('views/locales/de/room.json')).toEqual({ chat: { hi: 'Hallo' } });
    expect(read('protocol/languages/phrases/de.json')).toEqual({
      tips: { 'Thanks, {{name}}.': 'Danke, {{name}}.' },
    });
  });
});

it.each([
  [
    'defineRefusals({ full: [409, `At most ${LIMITS.max}, {{name}}.`] })',
    ['At most {{max}}, {{name}}.'],
  ],
  ["shellRefusals.invalid_request({ field: 'code', reason: 'Give a code.' })", ['Give a code.']],
  [
    "mailer.send(tx, { subject: 'Your receipt', text: `Paid ${a.id} of ${b.id}.\\n\\n${url}` })",
    ['Your receipt', 'Paid {{id}} of {{id2}}.'],
  ],
  [
    "const text = 'It is live.'; notifications.send(tx, id, { kind: 'live', text })",
    ['It is live.'],
  ],
  ["log.warn('not for people'); sql`select one from two`; phrase`Home`", ['Home']],
])('finds the phrases in %s', (source, phrases) => {
  expect(phrasesIn('server/area/file.ts', source)).toEqual(phrases);
});

it('has a lint rule against untranslated text in a view', async () => {
  const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });
  const lines = [
    '<p>Hello</p>,',
    '<img alt="A cat" />,',
    "<p>{isOn ? 'on' : t('off')}</p>,",
    '<b title={`${count} tokens left`} />,',
    "{ label: 'Save' },",
    '<p className="flex grow" title={t(\'a.b\')}>{count} · <code>npm start</code></p>,',
  ];
  const source = `export const all = [\n${lines.join('\n')}\n];`;
  const [{ messages }] = await eslint.lintText(source, { filePath: 'views/sample/Sample.tsx' });
  const refused = messages.filter(({ ruleId }) => ruleId === 'no-restricted-syntax');
  expect(refused.map(({ line }) => lines[line - 2])).toEqual(lines.slice(0, -1));
});
