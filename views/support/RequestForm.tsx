import type { ReactElement } from 'react';
import { openTicket } from '#actors/support/calls.ts';
import { MAX_MESSAGE_LENGTH, TOPICS } from '#protocol/support/rules.ts';
import { useAction } from '../shell/useAction.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { Button } from '../ui/Button.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { t } from './texts.ts';

interface RequestFormProps {
  topic?: (typeof TOPICS)[number];
  onSent: (sent: { key: string }) => void;
}

export function RequestForm({ topic: suggested, onSent }: RequestFormProps): ReactElement {
  const isLoggedIn = useIsLoggedIn();
  const sending = useAction(openTicket, onSent);
  const field = (name: string) => ({ name, required: true, error: sending.fieldError(name) });
  return (
    <Section title={t('form.title')} description={t('form.about')}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          const { subject = '', text = '', email, ...values } = valuesOf(event.currentTarget);
          const topic = TOPICS.find((one) => one === values.topic) ?? 'other';
          sending.run({ body: { topic, subject, text, email } });
        }}
      >
        {!isLoggedIn && (
          <TextField
            type="email"
            autoComplete="email"
            label={t('form.email')}
            {...field('email')}
          />
        )}
        <div className="grid gap-4 sm:grid-cols-[1fr_2fr]">
          <SelectField name="topic" defaultValue={suggested} label={t('form.topic')}>
            {TOPICS.map((topic) => (
              <option key={topic} value={topic}>
                {t(`topics.${topic}`)}
              </option>
            ))}
          </SelectField>
          <TextField label={t('form.subject')} maxLength={120} {...field('subject')} />
        </div>
        <TextArea
          rows={6}
          label={t('form.text')}
          maxLength={MAX_MESSAGE_LENGTH}
          {...field('text')}
        />
        {sending.errorText && !['email', 'subject', 'text'].some(sending.fieldError) && (
          <Notice tone="error">{sending.errorText}</Notice>
        )}
        <Button type="submit" className="self-end" busy={sending.isBusy}>
          {t('form.send')}
        </Button>
      </form>
    </Section>
  );
}
