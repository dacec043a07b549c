import type { ReactElement } from 'react';
import { PM_ALLOW } from '#protocol/inbox/records.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useSettings } from '../shell/useSettings.ts';
import { SelectField } from '../ui/Field.tsx';
import { Section } from '../ui/Section.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { t } from './texts.ts';

export function MessageChoices(): ReactElement {
  const { values, save } = useSettings();
  const isModel = useIdentity().user.type === 'model';
  return (
    <Section title={t('choices.title')}>
      <SelectField
        label={t('choices.allow')}
        hint={t('choices.allowHint')}
        value={values.pm_allow}
        onChange={({ target }) => save({ pm_allow: target.value as (typeof PM_ALLOW)[number] })}
      >
        {PM_ALLOW.filter((who) => isModel || who !== 'fanclub').map((who) => (
          <option key={who} value={who}>
            {t(`choices.${who}`)}
          </option>
        ))}
      </SelectField>
      <Switch
        label={t('choices.sound')}
        checked={values.pm_audio_notification === '1'}
        onChange={({ target }) => save({ pm_audio_notification: target.checked ? '1' : '0' })}
      />
    </Section>
  );
}
