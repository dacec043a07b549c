import { SendHorizontal } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { sendMessage } from '#actors/inbox/calls.ts';
import { MESSAGE_LENGTH, type PrivateMessage } from '#protocol/inbox/records.ts';
import type { Thread } from '#protocol/inbox/routes.ts';
import { reword } from '../locales/language.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { Button, buttonClass, IconButton } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { t } from './texts.ts';

interface MessageBoxProps {
  username: string;
  refusal: Thread['refusal'];
  onSent: (message: PrivateMessage) => void;
}

/** The draft stays until the server has it. */
export function MessageBox({ username, refusal, onSent }: MessageBoxProps): ReactElement {
  const { openModal } = useApp();
  const [draft, setDraft] = useState('');
  const send = useAction(sendMessage, (sent, { message }) => {
    setDraft((typed) => (typed.startsWith(message) ? typed.slice(message.length) : typed));
    onSent(sent);
  });

  if (refusal) {
    const remedies: Record<string, ReactElement> = {
      pm_fans_only: (
        <Link to={`/${username}/fanclub`} className={buttonClass({ size: 'sm' })}>
          {t('thread.joinClub')}
        </Link>
      ),
      age_verification_required: (
        <Button size="sm" onClick={() => openModal({ name: 'ageVerification' })}>
          {t('thread.verify')}
        </Button>
      ),
    };
    return (
      <Notice className="m-3" action={remedies[refusal.errorType]}>
        {reword(refusal.error)}
      </Notice>
    );
  }
  return (
    <form
      className="flex shrink-0 items-start gap-2 border-t border-line p-3 pb-[max(0.75rem,env(safe-area-inset-bottom))]"
      onSubmit={(event) => {
        event.preventDefault();
        if (draft.trim()) send.run({ username, message: draft });
      }}
    >
      <TextField
        hideLabel
        label={t('thread.write')}
        placeholder={t('thread.write')}
        autoComplete="off"
        enterKeyHint="send"
        maxLength={MESSAGE_LENGTH}
        value={draft}
        error={send.errorText}
        onChange={({ target }) => setDraft(target.value)}
        className="flex-1"
      />
      <IconButton
        type="submit"
        variant="primary"
        icon={SendHorizontal}
        label={t('thread.send')}
        className="h-11!"
      />
    </form>
  );
}
