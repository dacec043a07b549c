import { SlidersHorizontal, Volume2, VolumeX } from 'lucide-react';
import type { ReactElement } from 'react';
import { CHAT_ALLOWED, type ChatAllowed } from '#protocol/account/settings.ts';
import { useSettings } from '../shell/useSettings.ts';
import { TipVolume } from '../tips/TipVolume.tsx';
import { IconButton } from '../ui/Button.tsx';
import { SelectField } from '../ui/Field.tsx';
import { Popover } from '../ui/Popover.tsx';
import { t } from './texts.ts';
import { useRoom } from './useRoom.ts';

/** The volume of tip sounds and, for the streamer, who may chat. */
export function ChatOptions(): ReactElement {
  const { values, save } = useSettings();
  const { isStreamer } = useRoom();
  const icon = isStreamer ? SlidersHorizontal : values.volume_tip === '0' ? VolumeX : Volume2;
  const label = t(isStreamer ? 'options.label' : 'options.volume');

  return (
    <Popover
      trigger={<IconButton size="sm" icon={icon} label={label} />}
      label={label}
      align="end"
      className="w-80"
    >
      <TipVolume />
      {isStreamer && (
        <SelectField
          label={t('options.who')}
          value={values.chat_allowed}
          onChange={(event) => save({ chat_allowed: event.target.value as ChatAllowed })}
          className="mt-2"
        >
          {CHAT_ALLOWED.map((rule) => (
            <option key={rule} value={rule}>
              {t(`options.${rule}`)}
            </option>
          ))}
        </SelectField>
      )}
    </Popover>
  );
}
