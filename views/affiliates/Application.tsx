import type { ReactElement } from 'react';
import { applyAsAffiliate } from '#actors/affiliates/calls.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import type { Programme } from './AffiliatesPage.tsx';
import { t } from './texts.ts';

type ApplicationProps = Programme & { onSent: () => void };

function ApplicationForm({ own, onSent }: ApplicationProps): ReactElement {
  const apply = useAction(applyAsAffiliate, onSent);
  const errors = { code: apply.fieldError('code'), plan: apply.fieldError('plan') };
  return (
    <Section title={t('apply.title')} description={t('apply.about')}>
      {own && (
        <Notice tone="warning" title={t('apply.rejected')}>
          {own.reason}
        </Notice>
      )}
      <form
        className="flex max-w-xl flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          const { code = '', plan = '' } = valuesOf(event.currentTarget);
          apply.run({ body: { code, plan } });
        }}
      >
        <TextField
          {...{ name: 'code', required: true, maxLength: 30, defaultValue: own?.code }}
          {...{ autoCapitalize: 'none', autoComplete: 'off', spellCheck: false }}
          label={t('apply.code')}
          hint={t('apply.codeHint')}
          error={errors.code}
        />
        <TextArea
          {...{ name: 'plan', required: true, minLength: 10, maxLength: 500, rows: 3 }}
          label={t('apply.plan')}
          hint={t('apply.planHint')}
          error={errors.plan}
        />
        {apply.errorText && !errors.code && !errors.plan && (
          <Notice tone="error">{apply.errorText}</Notice>
        )}
        <Button type="submit" busy={apply.isBusy} className="self-start">
          {t('apply.send')}
        </Button>
      </form>
    </Section>
  );
}

/** The next step for someone who is not an affiliate yet. */
export function Application(props: ApplicationProps): ReactElement {
  const { openModal } = useApp();
  const isLoggedIn = useIsLoggedIn();
  if (props.own?.state === 'applied') {
    return (
      <Notice tone="success" title={t('apply.waiting')}>
        {t('apply.waitingText')}
      </Notice>
    );
  }
  if (isLoggedIn && props.is_open) return <ApplicationForm {...props} />;
  if (!props.is_open) return <Notice>{t('apply.closed')}</Notice>;
  return (
    <div className="flex flex-wrap justify-center gap-3 py-2">
      <Button size="lg" onClick={() => openModal({ name: 'signUp' })}>
        {t('pitch.signUp')}
      </Button>
      <Button size="lg" variant="secondary" onClick={() => openModal({ name: 'login' })}>
        {t('pitch.logIn')}
      </Button>
    </div>
  );
}
