import type { ReactElement } from 'react';
import { withName } from '#protocol/moderation/room.ts';
import { useSettings } from '../shell/useSettings.ts';
import { Checkbox, Switch } from '../ui/Toggles.tsx';
import { t } from './texts.ts';

const GENDERS = ['f', 'm', 'c', 't'] as const;

export function Preferences(): ReactElement {
  const { values, save } = useSettings();
  const blocked = values.versus_invite_gender_blocked.split(',').filter(Boolean);
  const isOn = values.versus_enabled === '1';
  return (
    <>
      <Switch
        label={t('preferences.enabled')}
        hint={t('preferences.enabledHint')}
        checked={isOn}
        onChange={({ target }) => save({ versus_enabled: target.checked ? '1' : '0' })}
      />
      <Switch
        label={t('preferences.higher')}
        hint={t('preferences.higherHint')}
        checked={values.versus_only_higher_in_sort === '1'}
        onChange={({ target }) => save({ versus_only_higher_in_sort: target.checked ? '1' : '0' })}
      />
      <fieldset>
        <legend className="mb-2 text-sm font-medium">{t('preferences.from')}</legend>
        <div className="grid max-w-sm grid-cols-2 gap-2">
          {GENDERS.map((gender) => (
            <Checkbox
              key={gender}
              label={t(`preferences.${gender}`)}
              checked={!blocked.includes(gender)}
              onChange={({ target }) =>
                save({
                  versus_invite_gender_blocked: withName(blocked, gender, !target.checked).join(),
                })
              }
            />
          ))}
        </div>
      </fieldset>
    </>
  );
}
