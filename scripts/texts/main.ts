import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { SITE_LANGUAGES } from '#protocol/languages/rules.ts';
import {
  flatten,
  readEnglish,
  readTranslation,
  writeTranslation,
  type Catalogue,
} from './catalogue.ts';
import { mergeInto, missingFrom } from './checks.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const TRANSLATED: string[] = SITE_LANGUAGES.filter((language) => language !== 'en');
const USAGE = `npm run texts -- missing CODE [GROUP...]   prints the untranslated texts as JSON
npm run texts -- merge CODE [FILE...]      checks and stores translations, and drops unused ones

CODE is one of ${TRANSLATED.join(', ')}.`;

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

function readGiven(path: string): Catalogue {
  try {
    const groups = JSON.parse(readFileSync(path, 'utf8')) as Record<string, object>;
    return Object.fromEntries(Object.entries(groups).map(([group, all]) => [group, flatten(all)]));
  } catch (error) {
    return fail(`${path} cannot be read, so nothing was stored: ${(error as Error).message}`);
  }
}

const [command = '', language = '', ...rest] = process.argv.slice(2);
if (!['missing', 'merge'].includes(command) || !TRANSLATED.includes(language)) fail(USAGE);

const english = readEnglish(ROOT);
const translation = readTranslation(ROOT, language, english);

if (command === 'missing') {
  const unknown = rest.find((group) => !english[group]);
  if (unknown)
    fail(`There is no group "${unknown}". Choose from: ${Object.keys(english).join(' ')}`);
  const lines = Object.entries(missingFrom(english, translation))
    .filter(([group]) => rest.length === 0 || rest.includes(group))
    .map(([group, texts]) => `\n${JSON.stringify(group)}:${JSON.stringify(texts)}`);
  console.log(`{${lines.join(',')}\n}`);
} else {
  const refused = rest.map(readGiven).flatMap((given) => mergeInto(translation, english, given));
  writeTranslation(ROOT, language, english, translation);
  for (const line of refused) console.error(`Not stored: ${line}`);
  const left = Object.values(missingFrom(english, translation)).flatMap((all) => Object.keys(all));
  console.log(`Texts still missing in ${language}: ${left.length}`);
  if (refused.length > 0) process.exitCode = 1;
}
