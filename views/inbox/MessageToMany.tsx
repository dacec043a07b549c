import { useState, type ReactElement } from 'react';
import { sendToMany } from '#actors/inbox/calls.ts';
import { MESSAGE_LENGTH } from '#protocol/inbox/records.ts';
import { useAction } from '../shell/useAction.ts';
import { Button } from '../ui/Button.tsx';
import { SelectField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { t } from './texts.ts';

export function MessageToMany(): ReactElement {
  const [message, setMessage] = useState('');
  const send = useAction(sendToMany, () => setMessage(''));
  return (
    <Section title={t('many.title')} description={t('many.about')}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          send.run({ to: valuesOf(event.currentTarget).to as 'fans' | 'followers', message });
        }}
      >
        <SelectField name="to" label={t('many.to')}>
          <option value="fans">{t('many.fans')}</option>
          <option value="followers">{t('many.followers')}</option>
        </SelectField>
        <TextArea
          required
          label={t('many.message')}
          maxLength={MESSAGE_LENGTH}
          value={message}
          error={send.errorText}
          onChange={({ target }) => setMessage(target.value)}
        />
        {send.isDone && <Notice tone="success">{t('many.sent', { count: send.output })}</Notice>}
        <Button type="submit" className="self-start" busy={send.isBusy}>
          {t('many.send')}
        </Button>
      </form>
    </Section>
  );
}
