import type { ReactElement } from 'react';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { SelectField } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';
import { ChatSection } from './ChatSection.tsx';
import { LinkedAccounts } from './LinkedAccounts.tsx';
import { ProfileSection } from './ProfileSection.tsx';
import { SettingSwitch } from './SettingSwitch.tsx';
import { t } from './texts.ts';

const LEVELS = ['0', '1', '2'] as const;

export default function SettingsScreen(): ReactElement {
  const { values, save } = useSettings();
  const isModel = useIdentity().user.type === 'model';
  return (
    <>
      <ProfileSection />
      <Section title={t('watching.title')}>
        <SelectField
          label={t('watching.invisible')}
          hint={t('watching.invisibleHint')}
          value={values.invisible_mode_level}
          onChange={({ target }) =>
            save({ invisible_mode_level: target.value as (typeof LEVELS)[number] })
          }
        >
          {LEVELS.map((level) => (
            <option key={level} value={level}>
              {t(`watching.levels.${level}`)}
            </option>
          ))}
        </SelectField>
        <SettingSwitch name="video_player_floating_enabled" />
      </Section>
      <ChatSection />
      {isModel && (
        <Section title={t('room')}>
          <SettingSwitch name="show_home" />
          <SettingSwitch name="block_room_models" />
          <SettingSwitch name="cam2cam" />
        </Section>
      )}
      <LinkedAccounts />
    </>
  );
}
