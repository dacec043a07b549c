import { useSelector } from '@xstate/react';
import clsx from 'clsx';
import { ArrowDown, Lock, MessagesSquare } from 'lucide-react';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import type { ChatActor } from '#actors/room/chat.ts';
import { useSettings } from '../shell/useSettings.ts';
import { Button } from '../ui/Button.tsx';
import { Spinner } from '../ui/Spinner.tsx';
import { EmptyState } from '../ui/States.tsx';
import { chatFontOf } from './chat-look.ts';
import { ChatRow, ROW } from './ChatRow.tsx';
import { t } from './texts.ts';
import { usePacedSelector } from './usePacedSelector.ts';
import { useIsShutOut, useRoomActor } from './useRoom.ts';
import { useStickToBottom } from './useStickToBottom.ts';

export function ChatLog({ chat }: { chat: ChatActor }): ReactElement {
  const host = useSelector(useRoomActor(), ({ context }) => context.username);
  const isShutOut = useIsShutOut();
  const settings = useSettings().values;
  const entries = usePacedSelector(chat, ({ context }) => context.entries).filter(
    (entry) =>
      entry.kind !== 'notice' || entry.notice === 'subject' || settings.chat_notice === '1',
  );
  const outbox = usePacedSelector(chat, ({ context }) => context.outbox);
  const { scroller, onScroll, leftAt, jumpToEnd } = useStickToBottom(entries.at(-1)?.key);
  const unread = entries.length - 1 - entries.findIndex(({ key }) => key === leftAt);
  const waiting = outbox.filter(
    ({ clientId }) =>
      !entries.some((entry) => entry.kind === 'message' && entry.clientId === clientId),
  );

  const ownLine = outbox.at(-1)?.clientId;
  const showOwnLine = useEffectEvent(jumpToEnd);
  useEffect(() => {
    if (ownLine) showOwnLine();
  }, [ownLine]);

  if (isShutOut) return <EmptyState icon={Lock} title={t('chat.hidden')} />;
  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroller}
        onScroll={onScroll}
        style={chatFontOf(settings)}
        tabIndex={0}
        role="group"
        aria-label={t('tabs.chat')}
        className="absolute inset-0 flex flex-col overflow-y-auto overscroll-contain py-2 -outline-offset-2 [scrollbar-width:thin]"
      >
        {entries.length + waiting.length === 0 && (
          <EmptyState icon={MessagesSquare} title={t('chat.empty')} text={t('chat.emptyText')} />
        )}
        <div
          role="log"
          aria-live="polite"
          aria-label={t('chat.log')}
          className={clsx('flex flex-col', entries.length + waiting.length > 0 && 'mt-auto')}
        >
          {entries.map((entry) => (
            <ChatRow key={entry.key} entry={entry} host={host} />
          ))}
        </div>
        {waiting.map(({ clientId, text }) => (
          <p key={clientId} className={clsx(ROW, 'text-muted')}>
            <Spinner label={t('chat.sending')} className="mr-1.5 size-3 align-[-1px]" />
            <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      {leftAt !== undefined && (
        <Button
          size="sm"
          icon={ArrowDown}
          variant={unread > 0 ? 'primary' : 'secondary'}
          onClick={() => {
            jumpToEnd();
            scroller.current?.focus();
          }}
          className="absolute bottom-2 left-1/2 -translate-x-1/2 rounded-full! shadow-overlay"
        >
          {unread > 0 ? t('chat.new', { count: unread }) : t('chat.latest')}
        </Button>
      )}
    </div>
  );
}
