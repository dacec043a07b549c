import { expect, test } from 'vitest';
import { forbiddenTermIn, termIn } from './terms.ts';

test.each([
  'teen',
  'Hot TEENS',
  'TeenCam',
  'teen69',
  'my_teen_room',
  't33n',
  't.e.e.n',
  'téén',
  'ｔｅｅｎ',
  'te\u200ben',
  'tеen',
  'school-girl',
  'non-consent',
  'I am 16yo',
  'a sixteen-year-old',
  'aged 17',
])('%j is refused', (text) => expect(forbiddenTermIn(text)).toBeDefined());

test.each([
  'canteen',
  'eighteen',
  'grape juice',
  'therapist',
  'kidney',
  'torpedo',
  '18yo',
  '27 years old',
  '116 years old',
  'page 12',
  '16 tokens',
  'Yorkshire 12 yoga',
  '',
])('%j is allowed', (text) => expect(forbiddenTermIn(text)).toBeUndefined());

test('a list may hold other scripts, signs and names with digits', () => {
  expect(termIn('Я из Москвы!', ['москвы'])).toBe('москвы');
  expect(termIn('so 🍆 much', ['🍆'])).toBe('🍆');
  expect(termIn('go to Spam4You.com', ['spam4you.com'])).toBe('spam4you.com');
  expect(termIn('anything', ['.*'])).toBeUndefined();
});
