import { expect, test } from 'vitest';
import type { ListedRoom } from '#protocol/browse/routes.ts';
import type { ChatLine, ChatUser } from '#protocol/room/records.ts';
import type { ReceivedTip } from '#protocol/tips/events.ts';
import { OFFLINE_GROUPS } from './chat-page.machine.ts';
import { recommend } from './recommendation.ts';
import { entriesOfHistory, entryOfTip } from './transcript.ts';
import { sortUsers } from './user-list.machine.ts';

const tip = { id: 1, tokens: 25, sender_name: 'ann', type: 'tip', comment: 'Bravo' } as ReceivedTip;

test('lines and tips of the history are merged in the order they happened', () => {
  const line = (id: number, seq: number) => ({ ...({ id, message: 'Hi' } as ChatLine), seq });
  const entries = entriesOfHistory({
    messages: [line(1, 4), line(2, 11)],
    tips: [{ ...tip, seq: 9 }],
  });
  expect(entries.map(({ key }) => key)).toEqual(['message-1', 'tip-1', 'message-2']);
});

test.each(['media_purchase_credit', 'snapchat', 'private_message'])(
  'the comment of a %s tip is hidden',
  (type) => {
    expect([entryOfTip(tip).text, entryOfTip({ ...tip, type }).text]).toEqual(['Bravo', '']);
  },
);

test('the user list sorts by token band and then tips, or by name in any case', () => {
  const users = [
    { username: 'Cy', tokens: 100, recentTips: 0 },
    { username: 'ann', tokens: 0, recentTips: 900 },
    { username: 'dee', tokens: 100, recentTips: 5 },
    { username: 'Bob', tokens: 1000, recentTips: 0 },
  ] as ChatUser[];
  const sorted = (order: string) => sortUsers(users, order).map(({ username }) => username);
  expect(sorted('tokens')).toEqual(['Bob', 'dee', 'Cy', 'ann']);
  expect(sorted('username')).toEqual(['ann', 'Bob', 'Cy', 'dee']);
});

test('each offline group recommends in its own way, and falls back on the busiest room', () => {
  const live = [
    { id: 1, gender: 'f', tagList: ['yoga'] },
    { id: 2, gender: 'm', tagList: ['yoga'] },
    { id: 3, gender: 'f', tagList: ['jazz'] },
    { id: 4, gender: 'f', tagList: ['yoga'] },
  ] as ListedRoom[];
  const picks = OFFLINE_GROUPS.map(
    (group) => recommend(group, live, { gender: 'm', tagListNew: ['jazz'] })?.id,
  );
  expect(picks).toEqual([1, 2, 3, 4]);
  expect(recommend('b', live, { gender: 't', tagListNew: [] })?.id).toBe(1);
});
