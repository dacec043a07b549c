import { ImagePlus, SendHorizontal } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { ask } from '#actors/ai/calls.ts';
import { PROMPT_LENGTH, type Persona } from '#protocol/ai/records.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity, useIsLoggedIn } from '../shell/useIdentity.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { inputClass } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { t } from './texts.ts';

const FRAME =
  'flex shrink-0 flex-col gap-2 border-t border-line p-3 pb-[max(0.75rem,env(safe-area-inset-bottom))]';

export function VerifyButton(): ReactElement {
  const app = useApp();
  return useIsLoggedIn() ? (
    <Button onClick={() => app.openModal({ name: 'ageVerification' })}>{t('chat.verify')}</Button>
  ) : (
    <Button onClick={() => app.openModal({ name: 'signUp', reason: 'chat' })}>
      {t('chat.signUp')}
    </Button>
  );
}

function PictureDialog({
  id,
  price,
  onClose,
}: {
  id: number;
  price: number;
  onClose: () => void;
}): ReactElement {
  const asking = useAction(ask, onClose);
  return (
    <ConfirmDialog
      title={t('picture.title')}
      description={t('picture.text')}
      confirmLabel={t('picture.confirm', { count: price })}
      busy={asking.isBusy}
      onClose={onClose}
      onConfirm={({ message = '' }) => asking.run({ id, kind: 'image', message, price })}
    >
      <TextArea
        name="message"
        required
        rows={3}
        label={t('picture.scene')}
        maxLength={PROMPT_LENGTH}
      />
      {asking.errorText && (
        <Notice tone="error" title={t('imageFailed')}>
          {asking.errorText}
        </Notice>
      )}
    </ConfirmDialog>
  );
}

interface ComposerProps {
  persona: Persona;
  /** The last answer has not come yet. */
  isWaiting: boolean;
  onChange: () => void;
}

export function Composer({ persona, isWaiting, onChange }: ComposerProps): ReactElement {
  const { id, messagePrice: price, imagePrice } = persona;
  const isLoggedIn = useIsLoggedIn();
  const mustVerify = useIdentity().user.ageVerification.required;
  const [draft, setDraft] = useState('');
  const [isPicturing, setPicturing] = useState(false);
  const saying = useAction(ask, (_, { message }) => {
    setDraft((typed) => (typed === message ? '' : typed));
    onChange();
  });

  if (!isLoggedIn || mustVerify)
    return (
      <div className={FRAME}>
        <VerifyButton />
      </div>
    );
  return (
    <form
      className={FRAME}
      onSubmit={(event) => {
        event.preventDefault();
        saying.run({ id, kind: 'text', message: draft, price });
      }}
    >
      {saying.errorText && <Notice tone="error">{saying.errorText}</Notice>}
      <div className="flex items-center gap-2">
        {imagePrice !== null && (
          <IconButton
            variant="secondary"
            icon={ImagePlus}
            label={t('picture.title')}
            disabled={isWaiting}
            onClick={() => setPicturing(true)}
          />
        )}
        <input
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          aria-label={t('chat.message')}
          placeholder={t('chat.message')}
          maxLength={PROMPT_LENGTH}
          autoComplete="off"
          enterKeyHint="send"
          dir="auto"
          className={inputClass}
        />
        <IconButton
          type="submit"
          variant="primary"
          icon={SendHorizontal}
          label={t('chat.send')}
          disabled={isWaiting || saying.isBusy || !draft.trim()}
        />
      </div>
      <p className="text-center text-xs text-muted">{t('chat.price', { count: price })}</p>
      {isPicturing && imagePrice !== null && (
        <PictureDialog
          id={id}
          price={imagePrice}
          onClose={() => {
            setPicturing(false);
            onChange();
          }}
        />
      )}
    </form>
  );
}
