import { useState, type ReactElement } from 'react';
import { saveTaxForm } from '#actors/payouts/calls.ts';
import { taxFormKind, type PayoutOverview, type TaxForm } from '#protocol/payouts/records.ts';
import { AskButton, type FieldOf } from '../ledger/AskButton.tsx';
import { CountryField } from '../ledger/CountryField.tsx';
import { formatShortDate } from '../ledger/format.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { SelectField, TextField } from '../ui/Field.tsx';
import { Section } from '../ui/Section.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { t } from './texts.ts';

function TaxFields({ field }: { field: FieldOf }): ReactElement {
  const country = useIdentity().user.country_code;
  const [form, setForm] = useState<TaxForm['form']>(country === 'US' ? 'w9' : 'w8ben');
  const isAmerican = form === 'w9';
  return (
    <>
      <SelectField
        name="form"
        label={t('tax.form')}
        value={form}
        onChange={(event) => setForm(event.target.value as TaxForm['form'])}
      >
        {taxFormKind.options.map((kind) => (
          <option key={kind} value={kind}>
            {t(`tax.forms.${kind}`)}
          </option>
        ))}
      </SelectField>
      <TextField
        {...field('legal_name')}
        label={t('tax.name')}
        required
        minLength={2}
        maxLength={100}
        autoComplete="name"
      />
      <TextField
        {...field('address')}
        label={t('tax.address')}
        required
        minLength={5}
        maxLength={200}
        autoComplete="street-address"
      />
      <CountryField field={field} initial={country} />
      <TextField
        {...field('tax_id')}
        label={t(isAmerican ? 'tax.usId' : 'tax.foreignId')}
        required={isAmerican}
        maxLength={30}
        autoComplete="off"
      />
      <Checkbox
        {...field('certified')}
        required
        label={t(isAmerican ? 'tax.certifyUs' : 'tax.certifyForeign')}
      />
      <TextField
        {...field('signature')}
        label={t('tax.signature')}
        required
        minLength={2}
        maxLength={100}
        autoComplete="off"
      />
    </>
  );
}

export function TaxFormSection({
  overview: { tax },
  onChange,
}: {
  overview: PayoutOverview;
  onChange: () => void;
}): ReactElement {
  const sign = (
    <AskButton
      label={t(tax ? 'tax.replace' : 'tax.add')}
      confirmLabel={t('tax.sign')}
      command={saveTaxForm}
      request={(values) => ({
        body: { ...values, certified: values.certified === 'on' } as TaxForm,
      })}
      onDone={onChange}
    >
      {(field) => <TaxFields field={field} />}
    </AskButton>
  );
  return (
    <Section title={t('tax.title')} description={t('tax.about')} action={sign}>
      <p className="text-sm font-medium">
        {tax ? t(`tax.forms.${tax.form}`) : t('tax.none')}
        {tax && (
          <span className="block font-normal text-muted">
            {t(tax.expires_at ? 'tax.signedUntil' : 'tax.signed', {
              signed: formatShortDate(tax.signed_at),
              expires: tax.expires_at && formatShortDate(tax.expires_at),
            })}
          </span>
        )}
      </p>
    </Section>
  );
}
