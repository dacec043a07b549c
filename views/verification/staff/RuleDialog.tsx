import { useState, type ReactElement } from 'react';
import { loadPlaces } from '#actors/account/places.ts';
import { removeAgeRule, saveAgeRule } from '#actors/verification/calls.ts';
import { AGE_METHODS } from '#protocol/verification/age-routes.ts';
import { EVERYWHERE, type AgeRuleFields } from '#protocol/verification/age-rule-routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextArea } from '../../ui/TextArea.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';
import { countriesOf, PlaceOptions, StateOptions, statesOf } from '../places.tsx';
import { t } from '../texts.ts';

export type RuleDraft = AgeRuleFields & { id?: number };

export function RuleDialog({
  rule,
  onClose,
}: {
  rule: RuleDraft;
  onClose: () => void;
}): ReactElement {
  const places = useResource(loadPlaces, {});
  const [action, setAction] = useState(rule.action);
  const [isRemoving, setRemoving] = useState(false);
  const saving = useAction(saveAgeRule, onClose);
  const removing = useAction(removeAgeRule, onClose);

  function save(values: Record<string, string>): void {
    const {
      place = '',
      effective_on = '',
      valid_minutes,
      notice = '',
      source = '',
      review_on,
    } = values;
    saving.run({
      body: {
        ...{ id: rule.id, place, effective_on, action, notice, source },
        methods:
          action === 'verify' ? AGE_METHODS.filter((method) => values[method]) : rule.methods,
        valid_minutes: valid_minutes ? Number(valid_minutes) : null,
        review_on: review_on || null,
      },
    });
  }

  if (isRemoving) {
    return (
      <ConfirmDialog
        danger
        title={t('rules.removeTitle')}
        description={t('rules.removeText')}
        confirmLabel={t('remove')}
        busy={removing.isBusy}
        error={removing.errorText}
        onConfirm={() => removing.run({ params: { id: String(rule.id) } })}
        onClose={onClose}
      />
    );
  }
  return (
    <ConfirmDialog
      size="lg"
      title={t(rule.id ? 'rules.edit' : 'rules.add')}
      confirmLabel={t('save')}
      busy={saving.isBusy}
      error={saving.errorText}
      onConfirm={save}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Loaded resource={places}>
          {(loaded) => (
            <SelectField required name="place" label={t('rules.place')} defaultValue={rule.place}>
              <option value="">{t('choose')}</option>
              <option value={EVERYWHERE}>{t('rules.everywhere')}</option>
              <StateOptions states={statesOf(loaded)} />
              <optgroup label={t('rules.countries')}>
                <PlaceOptions places={countriesOf(loaded)} />
              </optgroup>
            </SelectField>
          )}
        </Loaded>
        <SelectField
          label={t('rules.action')}
          value={action}
          onChange={({ target }) => setAction(target.value as typeof action)}
        >
          {(['verify', 'block', 'open'] as const).map((one) => (
            <option key={one} value={one}>
              {t(`rules.actions.${one}`)}
            </option>
          ))}
        </SelectField>
        {action === 'verify' && (
          <>
            <fieldset className="grid gap-2.5 sm:col-span-2 sm:grid-cols-2">
              <legend className="mb-2 text-sm font-medium">{t('rules.methods')}</legend>
              {AGE_METHODS.map((method) => (
                <Checkbox
                  key={method}
                  name={method}
                  label={t(`methods.${method}.name`)}
                  defaultChecked={rule.methods.includes(method)}
                />
              ))}
            </fieldset>
            <TextField
              name="valid_minutes"
              type="number"
              min={1}
              label={t('rules.minutes')}
              hint={t('rules.minutesHint')}
              defaultValue={rule.valid_minutes ?? ''}
              className="sm:col-span-2"
            />
          </>
        )}
        <TextField
          required
          name="effective_on"
          type="date"
          label={t('rules.from')}
          defaultValue={rule.effective_on}
        />
        <TextField
          name="review_on"
          type="date"
          label={t('rules.reviewOn')}
          defaultValue={rule.review_on ?? ''}
        />
        <TextArea
          name="notice"
          rows={2}
          maxLength={2000}
          label={t('rules.notice')}
          defaultValue={rule.notice}
          className="sm:col-span-2"
        />
        <TextArea
          name="source"
          rows={2}
          maxLength={500}
          label={t('rules.source')}
          defaultValue={rule.source}
          className="sm:col-span-2"
        />
      </div>
      {rule.id && (
        <Button
          variant="ghost"
          size="sm"
          className="self-start text-danger!"
          onClick={() => setRemoving(true)}
        >
          {t('rules.remove')}
        </Button>
      )}
    </ConfirmDialog>
  );
}
