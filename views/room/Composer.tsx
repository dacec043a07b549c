import { useSelector } from '@xstate/react';
import clsx from 'clsx';
import { Lock, SendHorizontal } from 'lucide-react';
import { useId, useRef, type ReactElement, type ReactNode } from 'react';
import { newClientId, type ChatActor } from '#actors/room/chat.ts';
import { CHAT_LINE_LENGTH, lengthOf } from '#protocol/room/rules.ts';
import { describeFailure } from '../locales/failure.ts';
import { useApp } from '../shell/useApp.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { inputClass } from '../ui/Field.tsx';
import { Spinner } from '../ui/Spinner.tsx';
import { EmojiButton } from './EmojiButton.tsx';
import { t } from './texts.ts';
import { useIsShutOut } from './useRoom.ts';

const REQUIREMENTS = [
  'chat_needs_tip',
  'chat_needs_recent_tip',
  'chat_needs_tokens',
  'chat_silenced',
  'age_verification_required',
] as const;

function Barred({ reason }: { reason: string | null }): ReactElement {
  const app = useApp();
  if (reason === 'chat_needs_login') {
    return (
      <Button
        variant="secondary"
        className="h-11! flex-1"
        onClick={() => app.openModal({ name: 'signUp', reason: 'chat' })}
      >
        {t('chat.signUp')}
      </Button>
    );
  }
  return (
    <p
      role="status"
      className="flex min-h-11 flex-1 items-center gap-2 rounded-control bg-soft px-3 py-1.5 text-xs text-muted"
    >
      <Lock className="size-4 shrink-0" />
      <span>
        {t(`barred.${REQUIREMENTS.find((known) => known === reason) ?? 'other'}`)}{' '}
        {reason === 'chat_needs_tokens' && (
          <button
            type="button"
            className="link"
            onClick={() => app.openModal({ name: 'purchase' })}
          >
            {t('chat.buyTokens')}
          </button>
        )}
      </span>
    </p>
  );
}

interface ComposerProps {
  chat: ChatActor;
  /** A button at the end of the row. */
  beside?: ReactNode;
  /** Called when the visitor starts to write. */
  onFocus?: () => void;
}

export function Composer({ chat, beside, onFocus }: ComposerProps): ReactElement {
  const snapshot = useSelector(chat, (current) => current);
  const { draft, permission, refusal } = snapshot.context;
  const isShutOut = useIsShutOut();
  const input = useRef<HTMLInputElement>(null);
  const problemId = useId();
  const edit = (text: string): void => chat.send({ type: 'draft.edit', text });

  const excess = lengthOf(draft.trim()) - CHAT_LINE_LENGTH;
  const problem =
    excess > 0
      ? t('chat.tooLong', { count: excess, limit: CHAT_LINE_LENGTH })
      : permission.can_chat && refusal !== undefined && describeFailure(refusal);

  return (
    <div className="flex shrink-0 flex-col gap-2 border-t border-line p-2 pb-[max(0.5rem,env(safe-area-inset-bottom))]">
      {snapshot.hasTag('cutOff') && !isShutOut && (
        <p role="status" className="flex items-center gap-2 px-1 text-xs text-warning">
          <Spinner decorative className="size-3" />
          {t(permission.can_chat ? 'chat.reconnecting' : 'chat.reconnectingReader')}
        </p>
      )}
      {problem && (
        <p id={problemId} role="alert" className="px-1 text-xs text-danger">
          {problem}
        </p>
      )}
      <div className="flex items-center gap-2">
        {permission.can_chat ? (
          <form
            className="relative min-w-0 flex-1"
            onSubmit={(event) => {
              event.preventDefault();
              chat.send({ type: 'draft.send', clientId: newClientId() });
              input.current?.focus();
            }}
          >
            <input
              ref={input}
              value={draft}
              onChange={(event) => edit(event.target.value)}
              onFocus={onFocus}
              aria-label={t('chat.message')}
              aria-invalid={problem ? true : undefined}
              aria-describedby={problem ? problemId : undefined}
              placeholder={t('chat.placeholder')}
              autoComplete="off"
              enterKeyHint="send"
              dir="auto"
              className={clsx(inputClass, 'pr-19')}
            />
            <div className="absolute inset-y-0 right-1.5 flex items-center gap-0.5">
              <EmojiButton input={input} onChange={edit} />
              <IconButton
                type="submit"
                size="sm"
                icon={SendHorizontal}
                label={t('chat.send')}
                variant={draft ? 'primary' : 'ghost'}
                disabled={!snapshot.can({ type: 'draft.send', clientId: '' })}
                // Taking the focus would close a phone's keyboard.
                onMouseDown={(event) => event.preventDefault()}
              />
            </div>
          </form>
        ) : (
          <Barred reason={permission.reason} />
        )}
        {beside}
      </div>
    </div>
  );
}
