import { iso31661 } from 'iso-3166';
import type { ReactElement } from 'react';
import { SelectField } from '../ui/Field.tsx';
import type { FieldOf } from './AskButton.tsx';
import { countryName } from './format.ts';
import { t } from './texts.ts';

export function CountryField({
  field,
  initial,
}: {
  field: FieldOf;
  initial?: string | null;
}): ReactElement {
  const countries = iso31661
    .map(({ alpha2 }) => ({ code: alpha2, name: countryName(alpha2) }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return (
    <SelectField {...field('country')} label={t('country')} required defaultValue={initial ?? ''}>
      <option value="" disabled />
      {countries.map(({ code, name }) => (
        <option key={code} value={code}>
          {name}
        </option>
      ))}
    </SelectField>
  );
}
