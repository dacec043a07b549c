import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const tests = ['**/*.test.{ts,tsx}', 'e2e/**'];
const forbid = (message, ...names) => names.map((name) => ({ name, message }));

const WORD = '/[a-z]{2}/';
/** A capitalised word, or two words. A lone lower-case one is a key or a sample of code. */
const PROSE = '/^[A-Z][a-z]|[A-Za-z] [a-z]/';
const READ =
  '/^(alt|aria-(label|description|valuetext)|description|hint|label|lead|message|placeholder|text|title)$/';

/** Where a view shows a value, and what it may not hold there. */
const shown = [
  [':matches(JSXElement, JSXFragment) > JSXExpressionContainer', WORD],
  [`JSXAttribute[name.name=${READ}] > JSXExpressionContainer`, PROSE],
  [`JSXAttribute[name.name=${READ}]`, PROSE],
  [`Property[key.name=${READ}]`, PROSE],
];
const untranslated = [
  `:matches(JSXElement[openingElement.name.name!="code"], JSXFragment) > JSXText[value=${WORD}]`,
  ...shown.flatMap(([place, words]) =>
    [place, `${place} > :matches(ConditionalExpression, LogicalExpression)`].flatMap((holder) => [
      `${holder} > Literal[value=${words}]:not(.key)`,
      `${holder} > TemplateLiteral > TemplateElement[value.raw=${words}]`,
    ]),
  ),
].map((selector) => ({ selector, message: 'Put this text in views/locales/en, and use t().' }));

export default defineConfig(
  globalIgnores(['dist', 'reports', 'test-results', '.data', '.cache']),
  js.configs.recommended,
  tseslint.configs.recommendedTypeChecked,
  {
    languageOptions: {
      globals: globals.node,
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ['**/*.js', '**/*.cjs', ...tests], extends: [tseslint.configs.disableTypeChecked] },
  { files: ['public/*-worker.js'], languageOptions: { globals: globals.serviceworker } },
  { files: tests, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  {
    files: ['{src,views,studio}/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: ['{src,views}/**/*.{ts,tsx}'],
    ignores: tests,
    rules: {
      'no-restricted-globals': [
        'error',
        ...forbid('Views subscribe to actors.', 'fetch', 'WebSocket', 'XMLHttpRequest'),
      ],
      'no-restricted-syntax': ['error', ...untranslated],
    },
  },
  {
    files: ['machines/**/*.machine.ts'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...forbid(
          'Charts are pure: time, randomness and the browser arrive as data.',
          ...['window', 'document', 'navigator', 'localStorage', 'fetch', 'crypto'],
          ...['setTimeout', 'setInterval', 'Date'],
        ),
      ],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
);
