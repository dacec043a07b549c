import type { ReactElement } from 'react';
import { DEFAULT_SETTINGS } from '#protocol/account/settings.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { Switch } from '../../ui/Toggles.tsx';
import { t } from './texts.ts';

type Name =
  | 'block_room_models'
  | 'cam2cam'
  | 'chat_emoticons'
  | 'chat_notice'
  | 'hide_linked_accounts'
  | 'show_home'
  | 'video_player_floating_enabled';

export function SettingSwitch({ name }: { name: Name }): ReactElement {
  const { values, save } = useSettings();
  const [off, on] = /^\d$/.test(DEFAULT_SETTINGS[name]) ? ['0', '1'] : ['NO', 'YES'];
  return (
    <Switch
      label={t(`switches.${name}.label`)}
      hint={t(`switches.${name}.hint`)}
      checked={values[name] === on}
      onChange={({ target }) => save({ [name]: target.checked ? on : off })}
    />
  );
}
