import type { ReactElement } from 'react';
import { saveProfile } from '#actors/account/profile.ts';
import { DISPLAY_NAME_LENGTH } from '#protocol/account/profile-routes.ts';
import { gender } from '#protocol/account/user.ts';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { valuesOf } from '../../ui/form-values.ts';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { t } from './texts.ts';

export function ProfileSection(): ReactElement {
  const { toast } = useApp();
  const { user } = useIdentity();
  const saving = useAction(saveProfile, () =>
    toast({ appearance: 'success', text: t('profile.saved') }),
  );
  const nameError = saving.fieldError('display_name');
  const isModel = user.type === 'model';
  return (
    <Section title={t('profile.title')} description={t('profile.lead', { name: user.username })}>
      <form
        className="grid gap-4 sm:grid-cols-2"
        onSubmit={(event) => {
          event.preventDefault();
          const values = valuesOf(event.currentTarget);
          const chosen = gender.safeParse(values.gender).data ?? null;
          saving.run({
            body: { display_name: values.display_name, gender: isModel ? undefined : chosen },
          });
        }}
      >
        <TextField
          name="display_name"
          label={t('profile.name')}
          defaultValue={user.display_name}
          maxLength={DISPLAY_NAME_LENGTH}
          error={nameError}
        />
        {!isModel && (
          <SelectField name="gender" label={t('profile.gender')} defaultValue={user.gender ?? ''}>
            <option value="">{t('profile.genders.none')}</option>
            {gender.options.map((one) => (
              <option key={one} value={one}>
                {t(`profile.genders.${one}`)}
              </option>
            ))}
          </SelectField>
        )}
        {saving.errorText && !nameError && (
          <Notice tone="error" className="col-span-full">
            {saving.errorText}
          </Notice>
        )}
        <Button
          type="submit"
          variant="secondary"
          busy={saving.isBusy}
          className="col-span-full justify-self-start"
        >
          {t('profile.save')}
        </Button>
      </form>
    </Section>
  );
}
