import { useState, type ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { requestTakedown } from '#actors/moderation/reports.ts';
import {
  capacity,
  DETAILS_LENGTH,
  reportReason,
  type Capacity,
  type ReportReason,
} from '#protocol/moderation/cases.ts';
import { MAX_LOCATIONS } from '#protocol/moderation/routes.ts';
import { Page } from '../shell/Page.tsx';
import { useAction } from '../shell/useAction.ts';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { Choices } from './Choices.tsx';
import { t } from './texts.ts';

type TextName =
  'locations' | 'details' | 'work' | 'name' | 'email' | 'postal_address' | 'signature';

function TakedownForm(): ReactElement {
  const navigate = useNavigate();
  const [search] = useSearchParams();
  const [reason, setReason] = useState<ReportReason>();
  const request = useAction(requestTakedown, ({ receipt }) => void navigate(receipt));
  const isCopyright = reason === 'copyright';
  const field = (name: TextName) => ({ name, required: true, label: t(`takedown.${name}`) });

  function submit(form: HTMLFormElement): void {
    const { locations = '', good_faith, sworn, ...values } = valuesOf(form);
    request.run({
      body: {
        ...(values as Record<TextName, string> & { reason: ReportReason; capacity: Capacity }),
        locations: locations.split('\n').filter((line) => line.trim()),
        good_faith: (good_faith === 'on') as true,
        sworn: sworn === 'on',
      },
    });
  }

  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        submit(event.currentTarget);
      }}
    >
      <Section title={t('takedown.what')}>
        <Choices
          label={t('report.reason')}
          name="reason"
          options={reportReason.options}
          wordsOf={(option) => t(`complaints.${option}`)}
          onChange={setReason}
        />
        {(reason === 'minor' || reason === 'danger') && (
          <Notice tone="warning">{t('takedown.emergency')}</Notice>
        )}
        <TextArea
          {...field('locations')}
          rows={3}
          defaultValue={search.get('at') ?? ''}
          hint={t('takedown.locationsHint', { count: MAX_LOCATIONS })}
        />
        <TextArea {...field('details')} maxLength={DETAILS_LENGTH} />
        {isCopyright && <TextArea {...field('work')} rows={2} maxLength={DETAILS_LENGTH} />}
      </Section>
      <Section title={t('takedown.who')} description={t('takedown.whoText')}>
        <Choices
          label={t('takedown.capacity')}
          name="capacity"
          options={capacity.options}
          wordsOf={(option) => t(`capacities.${option}`)}
        />
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField {...field('name')} autoComplete="name" maxLength={200} />
          <TextField {...field('email')} type="email" autoComplete="email" />
        </div>
        {isCopyright && <TextArea {...field('postal_address')} rows={2} maxLength={500} />}
        <Checkbox name="good_faith" required label={t('takedown.goodFaith')} />
        {isCopyright && <Checkbox name="sworn" required label={t('takedown.sworn')} />}
        <TextField {...field('signature')} hint={t('takedown.signatureHint')} maxLength={200} />
        {request.errorText && <Notice tone="error">{request.errorText}</Notice>}
        <Button type="submit" size="lg" busy={request.isBusy} className="sm:self-end">
          {t('takedown.send')}
        </Button>
      </Section>
    </form>
  );
}

export default function TakedownPage(): ReactElement {
  const navigate = useNavigate();
  return (
    <Page title={t('takedown.title')} className="flex flex-col gap-4">
      <h1 className="font-display text-2xl font-bold sm:text-3xl">{t('takedown.title')}</h1>
      <p className="text-muted">{t('takedown.intro')}</p>
      <TakedownForm />
      <Section title={t('receipt.lookUp')}>
        <form
          className="flex items-end gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            void navigate(encodeURIComponent(valuesOf(event.currentTarget).receipt?.trim() ?? ''));
          }}
        >
          <TextField name="receipt" required label={t('receipt.number')} className="flex-1" />
          <Button type="submit" variant="secondary" className="h-11!">
            {t('receipt.check')}
          </Button>
        </form>
      </Section>
    </Page>
  );
}
