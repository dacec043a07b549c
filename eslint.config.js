import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const tests = ['**/*.test.{ts,tsx}', 'e2e/**'];
const forbid = (message, ...names) => names.map((name) => ({ name, message }));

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
