import { useId, useState, type ReactElement } from 'react';
import { MINIMUM_AGE_YEARS } from '#protocol/account/rules.ts';
import { formatDate } from '../locales/format.ts';
import { FieldNote, SelectField } from '../ui/Field.tsx';
import {
  birthYears,
  choose,
  countFromOne,
  dayCount,
  toText,
  type BirthDate,
} from './birth-date.ts';
import { t } from './texts.ts';

const monthName = (month: number): string =>
  formatDate(Date.UTC(2000, month - 1), { month: 'long', timeZone: 'UTC' });

export function BirthDateField({ name, error }: { name: string; error?: string }): ReactElement {
  const [date, setDate] = useState<BirthDate>({ month: 0, day: 0, year: 0 });
  const [years] = useState(() => birthYears(new Date().getFullYear()));
  const noteId = useId();

  const select = (
    part: keyof BirthDate,
    options: number[],
    wordOf: (option: number) => string = String,
  ): ReactElement => (
    <SelectField
      hideLabel
      label={t(`fields.${part}`)}
      autoComplete={`bday-${part}`}
      aria-invalid={error ? true : undefined}
      aria-describedby={noteId}
      value={date[part]}
      onChange={({ target }) => setDate(choose(date, { [part]: Number(target.value) }))}
    >
      <option value={0}>{t(`fields.${part}`)}</option>
      {options.map((option) => (
        <option key={option} value={option}>
          {wordOf(option)}
        </option>
      ))}
    </SelectField>
  );

  return (
    <fieldset name={name} className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 text-sm font-medium">{t('fields.birthDate')}</legend>
      <div className="grid grid-cols-[3fr_2fr_2.2fr] gap-2">
        {select('month', countFromOne(12), monthName)}
        {select('day', countFromOne(dayCount(date)))}
        {select('year', years)}
      </div>
      <input type="hidden" name={name} value={toText(date)} />
      <FieldNote
        id={noteId}
        error={error}
        hint={t('fields.birthDateHint', { age: MINIMUM_AGE_YEARS })}
      />
    </fieldset>
  );
}
