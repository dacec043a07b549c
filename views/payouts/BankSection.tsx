import { useState, type ReactElement } from 'react';
import { saveDetails } from '#actors/payouts/calls.ts';
import type { BankDetails, PayoutOverview } from '#protocol/payouts/records.ts';
import { AskButton, type FieldOf } from '../ledger/AskButton.tsx';
import { formatDate } from '../locales/format.ts';
import { SelectField, TextField } from '../ui/Field.tsx';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

const CODE = { required: true, autoComplete: 'off', spellCheck: false };

function BankFields({ field }: { field: FieldOf }): ReactElement {
  const [method, setMethod] = useState('iban');
  return (
    <>
      <SelectField
        name="method"
        label={t('bank.method')}
        value={method}
        onChange={(event) => setMethod(event.target.value)}
      >
        <option value="iban">{t('bank.methods.iban')}</option>
        <option value="ach">{t('bank.methods.ach')}</option>
      </SelectField>
      <TextField
        {...field('holder')}
        label={t('bank.holder')}
        required
        maxLength={70}
        autoComplete="name"
      />
      {method === 'iban' ? (
        <>
          <TextField key="iban" {...field('iban')} label={t('bank.iban')} {...CODE} />
          <TextField key="bic" {...field('bic')} label={t('bank.bic')} {...CODE} />
        </>
      ) : (
        <>
          <TextField
            {...field('routing_number')}
            label={t('bank.routing')}
            inputMode="numeric"
            {...CODE}
          />
          <TextField
            {...field('account_number')}
            label={t('bank.number')}
            inputMode="numeric"
            {...CODE}
          />
          <SelectField name="account_type" label={t('bank.type')}>
            <option value="checking">{t('bank.checking')}</option>
            <option value="savings">{t('bank.savings')}</option>
          </SelectField>
        </>
      )}
    </>
  );
}

export function BankSection({
  overview: { details, obstacles },
  onChange,
}: {
  overview: PayoutOverview;
  onChange: () => void;
}): ReactElement {
  const change = (
    <AskButton
      label={t(details ? 'bank.change' : 'bank.add')}
      confirmLabel={t('save')}
      description={t('bank.warning')}
      command={saveDetails}
      request={(values) => ({ body: values as BankDetails })}
      onDone={onChange}
    >
      {(field) => <BankFields field={field} />}
    </AskButton>
  );
  return (
    <Section title={t('bank.title')} description={t('bank.about')} action={change}>
      <p className="text-sm font-medium">
        {details
          ? `${t(`bank.methods.${details.method}`)} •••• ${details.account_hint}`
          : t('bank.none')}
      </p>
      {details && obstacles.includes('payout_details_fresh') && (
        <p className="text-sm text-muted">
          {t('bank.usable', { time: formatDate(details.usable_at) })}
        </p>
      )}
    </Section>
  );
}
