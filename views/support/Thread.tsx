import clsx from 'clsx';
import { SendHorizontal } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import type { Command } from '#actors/shell/action.ts';
import { supportEvents } from '#protocol/support/events.ts';
import type { TicketMessage } from '#protocol/support/routes.ts';
import { MAX_MESSAGE_LENGTH, type TicketState } from '#protocol/support/rules.ts';
import { formatDate } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { t } from './texts.ts';

export const SUPPORT_NEWS = [supportEvents.update];

const TONES = {
  waiting: 'warning',
  answered: 'info',
  solved: 'success',
  closed: 'neutral',
} as const;

export function StateBadge({ state }: { state: TicketState }): ReactElement {
  return <Badge tone={TONES[state]}>{t(`states.${state}`)}</Badge>;
}

interface ThreadProps<Message> {
  messages: Message[];
  /** Whether it is staff who are reading. Their own side is on the right. */
  isStaff: boolean;
  nameOf: (message: Message) => string;
}

export function Thread<Message extends TicketMessage>(props: ThreadProps<Message>): ReactElement {
  const { messages, isStaff, nameOf } = props;
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [messages.length]);
  return (
    <div
      ref={log}
      role="log"
      tabIndex={0}
      aria-label={t('messages')}
      className="flex max-h-[55dvh] flex-col gap-3 overflow-y-auto"
    >
      {messages.map((message) => {
        const isOwn = message.is_staff === isStaff;
        return (
          <div
            key={message.id}
            className={clsx(
              'max-w-[88%] rounded-2xl px-4 py-2.5 wrap-anywhere',
              isOwn ? 'self-end rounded-br-md bg-accent-soft' : 'self-start rounded-bl-md bg-soft',
            )}
          >
            <p className="text-xs text-muted">
              <span className="font-semibold">{nameOf(message)}</span> ·{' '}
              {formatDate(message.created_at)}
            </p>
            <p className="mt-0.5 text-sm/6 whitespace-pre-wrap">{message.text}</p>
          </div>
        );
      })}
    </div>
  );
}

interface ReplyProps<Input, Output> {
  command: Command<Input, Output>;
  request: (text: string) => NoInfer<Input>;
  onSent: (output: Output) => void;
  /** Enter sends, as in any chat. */
  isChat: boolean;
  /** Further buttons. */
  children?: ReactNode;
}

/** Keeps the text until the server has it. */
export function Reply<Input, Output>(props: ReplyProps<Input, Output>): ReactElement {
  const { command, request, onSent, isChat, children } = props;
  const [text, setText] = useState('');
  const sending = useAction(command, (output) => {
    setText('');
    onSent(output);
  });
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim()) sending.run(request(text));
      }}
    >
      <TextArea
        required
        hideLabel
        rows={isChat ? 2 : 4}
        label={t('write')}
        placeholder={t('write')}
        maxLength={MAX_MESSAGE_LENGTH}
        readOnly={sending.isBusy}
        value={text}
        error={sending.errorText}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => {
          if (!isChat || event.key !== 'Enter' || event.shiftKey) return;
          if (event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
      <div className="flex flex-wrap justify-end gap-2">
        {children}
        <Button type="submit" icon={SendHorizontal} busy={sending.isBusy}>
          {t('send')}
        </Button>
      </div>
    </form>
  );
}
