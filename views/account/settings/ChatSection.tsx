import type { ReactElement } from 'react';
import { DEFAULT_SETTINGS, FONT_SIZES } from '#protocol/account/settings.ts';
import { chatFontOf, inkOf } from '../../room/chat-look.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { TipVolume } from '../../tips/TipVolume.tsx';
import { SelectField } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';
import { SettingSwitch } from './SettingSwitch.tsx';
import { t } from './texts.ts';

const FONTS = ['Arial', 'Verdana', 'Georgia', 'Courier New'];
const COLOURS = {
  plain: DEFAULT_SETTINGS.text_color,
  red: '#d92d20',
  orange: '#d97706',
  green: '#16a34a',
  blue: '#2563eb',
  purple: '#9333ea',
  pink: '#db2777',
};

function ColourChoice(): ReactElement {
  const { values, save } = useSettings();
  return (
    <fieldset>
      <legend className="mb-1.5 text-sm font-medium">{t('chat.colour')}</legend>
      <div className="flex flex-wrap gap-2.5">
        {Object.entries(COLOURS).map(([name, text_color]) => (
          <input
            key={name}
            type="radio"
            name="text_color"
            aria-label={t(`chat.colours.${name as keyof typeof COLOURS}`)}
            checked={values.text_color === text_color}
            onChange={() => save({ text_color })}
            style={inkOf(text_color)}
            className="size-8 cursor-pointer appearance-none rounded-full bg-current text-ink ring-accent-ink ring-offset-2 ring-offset-surface checked:ring-2"
          />
        ))}
      </div>
    </fieldset>
  );
}

export function ChatSection(): ReactElement {
  const { values, save } = useSettings();
  const { username } = useIdentity().user;
  return (
    <Section title={t('chat.title')}>
      <p
        className="rounded-control border border-line px-3 py-2 wrap-anywhere"
        style={chatFontOf(values)}
      >
        <b className="font-semibold text-muted">{username}</b>{' '}
        <span style={inkOf(values.text_color)}>{t('chat.sample')}</span>
      </p>
      <div className="grid gap-4 sm:grid-cols-2">
        <SelectField
          label={t('chat.font')}
          value={values.font_family}
          onChange={({ target }) => save({ font_family: target.value })}
        >
          {[...new Set(['', ...FONTS, values.font_family])].map((font) => (
            <option key={font} value={font}>
              {font || t('chat.ownFont')}
            </option>
          ))}
        </SelectField>
        <SelectField
          label={t('chat.size')}
          value={values.font_size}
          onChange={({ target }) =>
            save({ font_size: target.value as (typeof FONT_SIZES)[number] })
          }
        >
          {FONT_SIZES.map((size) => (
            <option key={size} value={size}>
              {t(`chat.sizes.${size}`)}
            </option>
          ))}
        </SelectField>
      </div>
      <ColourChoice />
      <SettingSwitch name="chat_emoticons" />
      <SettingSwitch name="chat_notice" />
      <TipVolume className="max-w-sm" />
    </Section>
  );
}
