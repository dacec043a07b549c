import type { PayloadOf } from '#protocol/event.ts';
import type { MarkChange } from '#protocol/moderation/room.ts';
import type { roomEvents } from '#protocol/room/events.ts';
import type { ChatLine, NoticeKind } from '#protocol/room/records.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { CHAT_HISTORY_LENGTH, isIgnoredLine } from '#protocol/room/rules.ts';
import type { ReceivedTip } from '#protocol/tips/events.ts';
import { publicComment } from '#protocol/tips/rules.ts';

/** One row of the chat. `key` is the same however the row arrived. */
export type Entry = { key: string; text: string } & (
  | {
      kind: 'message';
      username: string;
      band: number;
      isModel: boolean;
      clientId: string | null;
      color?: string;
    }
  /** An anonymous tip has an empty `username`. */
  | { kind: 'tip'; username: string; tokens: number }
  | { kind: 'moderation'; change: MarkChange }
  | { kind: 'notice'; notice: NoticeKind | 'subject' }
  /** Marks where this viewer entered a paid show. */
  | { kind: 'show'; notice: 'private' | 'ticket' }
);

export const entryOfLine = (line: ChatLine): Entry => ({
  kind: 'message',
  key: `message-${line.id}`,
  text: line.message,
  username: line.username,
  band: line.tokens,
  isModel: line.is_model,
  clientId: line.client_id,
  color: line.color,
});

export const entryOfTip = (tip: ReceivedTip): Entry => ({
  kind: 'tip',
  key: `tip-${tip.id}`,
  text: publicComment(tip),
  username: tip.sender_name,
  tokens: tip.tokens,
});

export function entriesOfHistory({
  messages,
  tips,
}: PayloadOf<typeof roomEvents.history>): Entry[] {
  return [...messages, ...tips]
    .sort((a, b) => a.seq - b.seq)
    .map((item) => ('message' in item ? entryOfLine(item) : entryOfTip(item)));
}

/** What is shown until the socket brings the history, which knows more about each sender. */
export function entriesOfRecord({ chatMessageList, chatUserList }: RoomRecord): Entry[] {
  return chatMessageList.map(({ id, type, username, message, color, tokens = 0 }) => {
    const common = { key: `${type}-${id}`, text: message, username };
    const band = chatUserList[username]?.tokens ?? 0;
    return type === 'tip'
      ? { ...common, kind: 'tip', tokens }
      : { ...common, kind: 'message', band, isModel: false, clientId: null, color };
  });
}

const isIgnored = (entry: Entry): boolean =>
  entry.kind === 'message' && isIgnoredLine(entry.username, entry.text);

export const isNews = (entries: Entry[], entry: Entry): boolean =>
  !isIgnored(entry) && !entries.some(({ key }) => key === entry.key);

/** The rows that the chat keeps. */
export const latest = (entries: Entry[]): Entry[] =>
  entries.filter((entry) => !isIgnored(entry)).slice(-CHAT_HISTORY_LENGTH);
