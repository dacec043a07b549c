import { useState, type ReactElement } from 'react';
import { gender } from '#protocol/account/user.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { Button } from '../../ui/Button.tsx';
import { Section } from '../../ui/Section.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import HistoryControls from '../lists/HistoryControls.tsx';
import HomeWizard from '../lists/HomeWizard.tsx';
import { t } from '../more-texts.ts';
import { t as home } from '../texts.ts';
import { toggled } from '../ToggleChip.tsx';

export default function Preferences(): ReactElement {
  const { values, save } = useSettings();
  const [isCustomising, setCustomising] = useState(false);
  const hidden = values.browse_gender_hide.split(',').filter(Boolean);
  return (
    <>
      <Section title={t('preferences.genders')} description={t('preferences.gendersText')}>
        {gender.options.map((one) => (
          <Switch
            key={one}
            label={t('preferences.hide', { gender: home(`gender.${one}`) })}
            checked={hidden.includes(one)}
            onChange={() => save({ browse_gender_hide: toggled(hidden, one).sort().join() })}
          />
        ))}
      </Section>
      <Section
        title={t('preferences.home')}
        action={
          <Button variant="secondary" size="sm" onClick={() => setCustomising(true)}>
            {home('customise')}
          </Button>
        }
      >
        <Switch
          label={t('preferences.custom')}
          checked={values.home_layout === 'custom'}
          onChange={({ target }) => save({ home_layout: target.checked ? 'custom' : 'classic' })}
        />
        <Switch
          label={t('preferences.swipe')}
          checked={values.swipe_to_browse_enabled === '1'}
          onChange={({ target }) => save({ swipe_to_browse_enabled: target.checked ? '1' : '0' })}
        />
      </Section>
      <Section title={t('preferences.history')}>
        <HistoryControls />
      </Section>
      {isCustomising && <HomeWizard onClose={() => setCustomising(false)} />}
    </>
  );
}
