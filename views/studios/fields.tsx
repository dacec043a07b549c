import type { ReactElement } from 'react';
import { MAX_CUT_PERCENT, type StudioDesk, type Terms } from '#protocol/studios/records.ts';
import type { FieldOf } from '../ledger/AskButton.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { t } from './texts.ts';

export interface DeskProps {
  desk: StudioDesk;
  onDone: () => void;
}

export function TermsFields({
  field,
  terms,
}: {
  field: FieldOf;
  terms?: Terms | null;
}): ReactElement {
  return (
    <>
      <TextField
        {...field('cut_percent')}
        label={t('terms.cut')}
        hint={t('terms.cutHint', { max: MAX_CUT_PERCENT })}
        type="number"
        min={0}
        max={MAX_CUT_PERCENT}
        required
        defaultValue={terms?.cut_percent}
      />
      <Checkbox
        name="studio_pays"
        label={t('terms.studioPays')}
        hint={t('terms.studioPaysHint')}
        defaultChecked={terms?.studio_pays}
      />
    </>
  );
}

export function SubstudioField({
  desk,
  initial,
}: {
  desk: StudioDesk;
  initial?: number | null;
}): ReactElement {
  return (
    <SelectField name="substudio_id" label={t('substudio')} defaultValue={initial ?? ''}>
      <option value="">{t('noSubstudio')}</option>
      {desk.substudios.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </SelectField>
  );
}

export function NameField({ field }: { field: FieldOf }): ReactElement {
  return (
    <TextField
      {...field('name')}
      label={t('name')}
      required
      minLength={2}
      maxLength={60}
      autoComplete="off"
    />
  );
}
