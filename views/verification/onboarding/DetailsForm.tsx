import type { ComponentProps, ReactElement } from 'react';
import { loadPlaces } from '#actors/account/places.ts';
import { saveDetails } from '#actors/verification/calls.ts';
import { Refusal } from '#protocol/refusal.ts';
import {
  DOCUMENT_TYPES,
  MODEL_GENDERS,
  type PerformerDetails,
  type Purpose,
} from '#protocol/verification/application-routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { valuesOf } from '../../ui/form-values.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { countriesOf, PlaceOptions } from '../places.tsx';
import { t } from '../texts.ts';

interface DetailsFormProps {
  purpose: Purpose;
  /** From an earlier application. */
  known: PerformerDetails | undefined;
  onSaved: () => void;
  onCancel?: () => void;
}

export function DetailsForm({ purpose, known, onSaved, onCancel }: DetailsFormProps): ReactElement {
  const { user } = useIdentity();
  const places = useResource(loadPlaces, {});
  const saving = useAction(saveDetails, onSaved);
  const values: Partial<PerformerDetails> = {
    birth_date: user.birth_date ?? '',
    country: user.country_code ?? '',
    ...known,
  };
  const isFieldAtFault =
    saving.error instanceof Refusal && saving.error.details.field !== undefined;

  const field = (name: keyof PerformerDetails) => ({
    name,
    required: name !== 'other_names',
    label: t(`details.${name}`),
    defaultValue: values[name],
    error: saving.fieldError(name),
  });
  const text = (
    name: keyof PerformerDetails,
    props: Partial<ComponentProps<typeof TextField>>,
  ): ReactElement => <TextField {...field(name)} {...props} />;

  return (
    <Loaded resource={places}>
      {(loaded) => (
        <form
          className="grid gap-4 sm:grid-cols-2"
          onSubmit={(event) => {
            event.preventDefault();
            saving.run({
              body: { ...(valuesOf(event.currentTarget) as PerformerDetails), purpose },
            });
          }}
        >
          {text('legal_name', {
            autoComplete: 'name',
            maxLength: 200,
            hint: t('details.nameHint'),
          })}
          {text('birth_date', { type: 'date', autoComplete: 'bday' })}
          {text('other_names', {
            maxLength: 500,
            hint: t('details.otherNamesHint'),
            className: 'sm:col-span-2',
          })}
          {text('address', {
            autoComplete: 'street-address',
            maxLength: 500,
            className: 'sm:col-span-2',
          })}
          <SelectField {...field('document_type')}>
            {DOCUMENT_TYPES.map((type) => (
              <option key={type} value={type}>
                {t(`documents.${type}`)}
              </option>
            ))}
          </SelectField>
          <SelectField {...field('country')}>
            <option value="">{t('choose')}</option>
            <PlaceOptions places={countriesOf(loaded)} />
          </SelectField>
          {text('document_number', { autoComplete: 'off', maxLength: 50 })}
          {text('id_expires_on', { type: 'date' })}
          {purpose === 'model' && user.type !== 'model' && (
            <SelectField {...field('gender')}>
              <option value="">{t('choose')}</option>
              {MODEL_GENDERS.map((gender) => (
                <option key={gender} value={gender}>
                  {t(`genders.${gender}`)}
                </option>
              ))}
            </SelectField>
          )}
          {saving.errorText && !isFieldAtFault && (
            <Notice tone="error" className="sm:col-span-2">
              {saving.errorText}
            </Notice>
          )}
          <div className="flex gap-2 max-sm:flex-col sm:col-span-2">
            <Button type="submit" busy={saving.isBusy}>
              {t('details.save')}
            </Button>
            {onCancel && (
              <Button variant="secondary" onClick={onCancel}>
                {t('cancel')}
              </Button>
            )}
          </div>
        </form>
      )}
    </Loaded>
  );
}
