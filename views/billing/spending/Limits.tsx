import { useState, type ReactElement } from 'react';
import { exclude, saveSettings } from '#actors/billing/calls.ts';
import { MAX_EXCLUSION_DAYS, type Spending } from '#protocol/billing/spending-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { Button } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { valuesOf } from '../../ui/form-values.ts';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';
import { formatDollars } from '../dollars.ts';
import { t } from './texts.ts';

const BREAK_DAYS = [1, 7, 30, 180, 365, MAX_EXCLUSION_DAYS];

interface LimitsProps {
  limits: Spending['limits'];
  reload: () => void;
}

export function DailyLimit({ limits, reload }: LimitsProps): ReactElement {
  const { daily_limit, raise, spent_today, site_limit } = limits;
  const save = useAction(saveSettings, reload);
  return (
    <Section
      title={t('limit.title')}
      description={t('limit.text', { price: formatDollars(site_limit) })}
    >
      <form
        className="flex flex-wrap items-start gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          save.run({ body: { daily_limit: valuesOf(event.currentTarget).dollars } });
        }}
      >
        <TextField
          key={daily_limit}
          {...{ name: 'dollars', type: 'number', min: 1, max: 999_999, step: 1 }}
          label={t('limit.label')}
          placeholder={t('limit.none')}
          hint={t('limit.spent', { price: formatDollars(spent_today) })}
          error={save.errorText}
          defaultValue={daily_limit ?? ''}
          className="w-56"
        />
        <Button type="submit" variant="secondary" busy={save.isBusy} className="mt-6.5 h-11">
          {t('limit.save')}
        </Button>
      </form>
      {raise ? (
        <Notice>
          {t(raise.to ? 'limit.rises' : 'limit.ends', {
            price: formatDollars(raise.to ?? 0),
            date: formatDate(raise.at),
          })}
        </Notice>
      ) : (
        save.isDone && <Notice tone="success">{t('limit.saved')}</Notice>
      )}
    </Section>
  );
}

export function Break({ limits: { excluded_until }, reload }: LimitsProps): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const start = useAction(exclude, () => {
    setAsking(false);
    reload();
  });
  return (
    <Section
      title={t('break.title')}
      description={t('break.text')}
      action={
        <Button variant="secondary" onClick={() => setAsking(true)}>
          {t(excluded_until ? 'break.extend' : 'break.start')}
        </Button>
      }
    >
      {excluded_until && <Notice>{t('break.until', { date: formatDate(excluded_until) })}</Notice>}
      {isAsking && (
        <ConfirmDialog
          danger
          title={t('break.title')}
          description={t('break.text')}
          confirmLabel={t('break.confirm')}
          busy={start.isBusy}
          error={start.errorText}
          onConfirm={({ days }) => start.run({ body: { days: Number(days) } })}
          onClose={() => setAsking(false)}
        >
          <SelectField name="days" label={t('break.length')} defaultValue={7}>
            {BREAK_DAYS.map((days) => (
              <option key={days} value={days}>
                {days < 365
                  ? t('break.days', { count: days })
                  : t('break.years', { count: days / 365 })}
              </option>
            ))}
          </SelectField>
          <Checkbox required label={t('break.consent')} />
        </ConfirmDialog>
      )}
    </Section>
  );
}
