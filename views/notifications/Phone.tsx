import type { ReactElement } from 'react';
import { addPhone, confirmPhone, removePhone } from '#actors/notifications/calls.ts';
import { useAction } from '../shell/useAction.ts';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

export function Phone({ phone, onChange }: { phone: string; onChange: () => void }): ReactElement {
  const add = useAction(addPhone);
  const confirm = useAction(confirmPhone, onChange);
  const remove = useAction(removePhone, onChange);

  if (phone) {
    return (
      <Section
        title={t('phone.title')}
        description={t('phone.current', { phone })}
        action={
          <Button variant="secondary" busy={remove.isBusy} onClick={() => remove.run()}>
            {t('phone.remove')}
          </Button>
        }
      >
        {remove.errorText && <Notice tone="error">{remove.errorText}</Notice>}
      </Section>
    );
  }
  const step = add.isDone ? confirm : add;
  return (
    <Section title={t('phone.title')}>
      <form
        key={String(add.isDone)}
        className="flex max-w-sm flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          step.run(valuesOf(event.currentTarget).typed ?? '');
        }}
      >
        <TextField
          required
          name="typed"
          error={step.errorText}
          {...(add.isDone
            ? {
                label: t('phone.code'),
                inputMode: 'numeric',
                autoComplete: 'one-time-code',
                autoFocus: true,
              }
            : { label: t('phone.number'), type: 'tel', autoComplete: 'tel' })}
        />
        <div className="flex gap-2">
          <Button type="submit" busy={step.isBusy}>
            {t(add.isDone ? 'phone.confirm' : 'phone.send')}
          </Button>
          {add.isDone && (
            <Button variant="ghost" onClick={add.reset}>
              {t('phone.other')}
            </Button>
          )}
        </div>
      </form>
    </Section>
  );
}
