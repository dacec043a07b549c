import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '#protocol/refusal.ts';
import { FUZZING, mutationsOf } from '#server/testing/mutations.ts';
import { readMembers } from './member-file.ts';

const NOW = Date.parse('2026-12-25');
const GOOD =
  'Members\r\nUsername,E-mail,Tokens (paid),Born\r\nalma,alma@example.com,"1,200",1990-02-28\r\nbruno,bruno@example.com,0,31/01/1985\r\nTotal,,1200,\r\n';

function outcomeOf(bytes) {
  try {
    return readMembers(bytes, NOW).members;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.message;
  }
}

test('a damaged file gives whole balances, or a refusal with its cause', () => {
  expect(outcomeOf(Buffer.from(GOOD))).toMatchObject([{ tokens: 1200 }, { tokens: 0 }]);
  const words = ['"', ',', ';', '\n', '\r', '\0', '-', '.', '1e9', '="', '\uFEFF', '99999999999'];
  const files = mutationsOf(
    Buffer.from(GOOD),
    words.map((word) => Buffer.from(word)),
  );
  const property = fc.property(files, (bytes) => {
    const outcome = outcomeOf(bytes);
    return typeof outcome === 'string'
      ? /cannot be read: ./.test(outcome)
      : outcome.every(({ tokens }) => Number.isInteger(tokens) && tokens >= 0);
  });
  fc.assert(property, FUZZING);
});

// A pattern that backtracks would take hours over any of these, and the test would time out.
test.each(['(', '\r', '"', ' ', '1', '1,', 'a@', '1 '])(
  'a cell of a million %j is got through',
  (text) => {
    const run = text.repeat(1_000_000 / text.length);
    for (const cell of ['alma', 'alma@example.com', '"1,200"', '1990-02-28']) {
      const outcome = outcomeOf(Buffer.from(GOOD.replace(cell, `"x${run}x"`)));
      expect(outcome).toMatch(/cannot be read/);
      expect(outcome.length).toBeLessThan(1000);
    }
  },
);
