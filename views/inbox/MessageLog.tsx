import clsx from 'clsx';
import { Hand } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PrivateMessage } from '#protocol/inbox/records.ts';
import { formatMoment } from '../locales/format.ts';
import { ReportButton } from '../moderation/ReportButton.tsx';
import { useStickToBottom } from '../room/useStickToBottom.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/States.tsx';
import { t } from './texts.ts';

interface MessageLogProps {
  name: string;
  messages: PrivateMessage[];
  isPaging: boolean;
  onOlder: (() => void) | undefined;
}

export function MessageLog({ name, messages, isPaging, onOlder }: MessageLogProps): ReactElement {
  const { scroller, onScroll } = useStickToBottom(messages.at(-1)?.id.toString());
  return (
    <div
      ref={scroller}
      role="log"
      aria-label={t('thread.label', { name })}
      tabIndex={0}
      onScroll={onScroll}
      className="relative flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto bg-canvas p-3 -outline-offset-2"
    >
      {onOlder && (
        <Button
          variant="secondary"
          size="sm"
          className="self-center"
          busy={isPaging}
          onClick={onOlder}
        >
          {t('thread.older')}
        </Button>
      )}
      {messages.length === 0 ? (
        <EmptyState icon={Hand} title={t('thread.empty', { name })} />
      ) : (
        <div className="mt-auto" />
      )}
      {messages.map(({ id, isOwn, message, sentTo, created_at }) => (
        <div
          key={id}
          className={clsx(
            'group flex max-w-[85%] items-center gap-1',
            isOwn ? 'self-end' : 'self-start',
          )}
        >
          <div
            className={clsx(
              'min-w-0 rounded-2xl px-3 py-2 text-sm',
              isOwn
                ? 'rounded-br-md bg-accent-soft'
                : 'rounded-bl-md border border-line bg-surface',
            )}
          >
            <span className="sr-only">{isOwn ? t('thread.you') : name}: </span>
            <p dir="auto" className="whitespace-pre-wrap wrap-anywhere">
              {message}
            </p>
            <p className="mt-0.5 text-right text-[0.6875rem] text-muted">
              {sentTo && `${t(`thread.${sentTo}`)} · `}
              {formatMoment(created_at)}
            </p>
          </div>
          {!isOwn && (
            <ReportButton
              kind="message"
              size="sm"
              {...{ id, name }}
              className="text-muted group-hover:opacity-100 focus-visible:opacity-100 pointer-fine:opacity-0"
            />
          )}
        </div>
      ))}
    </div>
  );
}
