import { expect, test } from 'vitest';
import { isReminderDue } from './rating-prompt.machine.ts';

test('a member is reminded to rate after 25 tokens, at most once in 24 hours', () => {
  const visit = { recentSpend: 25, hasRatedToday: false, sinceReminderMs: 86_400_000 };
  expect(isReminderDue(visit)).toBe(true);
  for (const change of [
    { recentSpend: 24 },
    { hasRatedToday: true },
    { sinceReminderMs: 86_399_999 },
  ])
    expect(isReminderDue({ ...visit, ...change })).toBe(false);
});
