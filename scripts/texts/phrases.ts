import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { LANGUAGES } from '#protocol/browse/vocabulary.ts';
import { PLACEHOLDER } from '#protocol/languages/phrasebook.ts';

/** zod's own wording, for what a person can get wrong in a form. */
const FROM_ZOD = [
  'Invalid input',
  'Invalid email address',
  'Invalid URL',
  'Invalid ISO date',
  'Too big: expected string to have <={{max}} characters',
  'Too small: expected string to have >={{min}} characters',
  'Too big: expected number to be <={{max}}',
  'Too small: expected number to be >={{min}}',
];

/** Words that fill a phrase, and that the source holds as codes. */
const WORDS = [
  ...['picture', 'video', 'model', 'user', 'IBAN', 'BIC'],
  ...LANGUAGES.map((language) => language.charAt(0).toUpperCase() + language.slice(1)),
];

const FOLDERS = ['protocol', 'server', 'actors'];
const NOT_FOR_VISITORS = /\.test\.ts$|^server\/(demo|testing|cli)\//;
const MAY_HOLD_PHRASES = /phrase`|Refusals|(mailer|notifications)\.send\(|'zod\/mini'/;

/** Calls whose sentences are for people, and so need no mark. */
const SPEAKS = /^defineRefusals$|Refusals\.\w+$|(mailer|notifications)\.send$/;
const CHECKS = /^z\.(regex|refine|minLength|maxLength|length|gte|lte|int|literal|email|enum)$/;

type Literal = ts.StringLiteralLike | ts.TemplateExpression;

/** `${model.username}` becomes `{{username}}`, and `${wins(prize)}` becomes `{{wins}}`. */
function nameOf(value: ts.Expression): string {
  if (ts.isIdentifier(value)) return value.text;
  if (ts.isPropertyAccessExpression(value)) return value.name.text;
  if (ts.isBinaryExpression(value)) return nameOf(value.left);
  if (ts.isCallExpression(value) || ts.isElementAccessExpression(value))
    return nameOf(value.expression);
  return 'value';
}

function templateOf(literal: Literal): string {
  const written = ts.isTemplateExpression(literal)
    ? literal.head.text +
      literal.templateSpans
        .map((span) => `{{${nameOf(span.expression)}}}${span.literal.text}`)
        .join('')
    : literal.text;
  // The headings of lists are filled in later, and mark the place with single braces.
  return written.replace(/(?<!{){who}/g, '{{who}}');
}

/** A name that comes twice is numbered. */
function numbered(line: string): string {
  const seen: string[] = [];
  return line.replace(PLACEHOLDER, (_, name: string) => {
    seen.push(name);
    const times = seen.filter((one) => one === name).length;
    return `{{${name}${times > 1 ? times : ''}}}`;
  });
}

/** The phrases of one source file. A text of several lines gives one for each. */
export function phrasesIn(path: string, source: string): string[] {
  const file = ts.createSourceFile(path, source, ts.ScriptTarget.Latest);
  const found: string[] = [];
  const sends = /(mailer|notifications)\.send\(/.test(source);

  function add(literal: Literal, needs: RegExp): void {
    for (const line of templateOf(literal).split('\n'))
      if (needs.test(line.replace(PLACEHOLDER, '_'))) found.push(numbered(line));
  }

  function visit(node: ts.Node, isSpoken: boolean): void {
    if (ts.isTaggedTemplateExpression(node)) {
      if (node.tag.getText(file) !== 'phrase') return;
      add(node.template, /[a-z]/i);
      return ts.forEachChild(node.template, (child) => visit(child, false));
    }
    if (isSpoken && (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)))
      add(node, /[a-z]{2}.* | .*[a-z]{2}/i);
    const callee = ts.isCallExpression(node) ? node.expression.getText(file) : '';
    const speaks = SPEAKS.test(callee) || (path.startsWith('protocol/') && CHECKS.test(callee));
    const isMessage = sends && ts.isVariableDeclaration(node) && node.name.getText(file) === 'text';
    ts.forEachChild(node, (child) => visit(child, isSpoken || speaks || isMessage));
  }

  visit(file, false);
  return found;
}

/** Every phrase of the project, under the first area that has it. */
export function collectPhrases(root: string): Record<string, string[]> {
  const areaOf = new Map([...FROM_ZOD, ...WORDS].map((english) => [english, 'shell']));
  for (const folder of FOLDERS) {
    for (const name of readdirSync(join(root, folder), { recursive: true }).sort()) {
      const path = `${folder}/${String(name).replaceAll('\\', '/')}`;
      if (!path.endsWith('.ts') || NOT_FOR_VISITORS.test(path)) continue;
      const source = readFileSync(join(root, path), 'utf8');
      if (!MAY_HOLD_PHRASES.test(source)) continue;
      const area = /^\w+\/([\w-]+)\//.exec(path)?.[1] ?? 'shell';
      for (const english of phrasesIn(path, source))
        if (!areaOf.has(english)) areaOf.set(english, area);
    }
  }
  const phrases: Record<string, string[]> = {};
  for (const [english, area] of areaOf) (phrases[area] ??= []).push(english);
  return phrases;
}
