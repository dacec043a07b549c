import { ChevronDown, Languages } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { SiteLanguage } from '#protocol/languages/rules.ts';
import { t } from '../shell/texts.ts';
import { useSettings } from '../shell/useSettings.ts';
import { MenuChoice, MenuItem, MenuSeparator } from '../ui/Menu.tsx';
import { LANGUAGE_NAMES, LANGUAGE_OPTIONS } from './choices.ts';
import { useLanguage } from './language.ts';

/** The language picker within a menu. It unfolds in place, as a submenu has no room on a phone. */
export function LanguageItems(): ReactElement {
  const { values, save } = useSettings();
  const [isOpen, setOpen] = useState(false);
  const shown = useLanguage() as SiteLanguage;
  return (
    <>
      <MenuSeparator />
      <MenuItem
        icon={Languages}
        aria-expanded={isOpen}
        onSelect={(event) => {
          event.preventDefault();
          setOpen(!isOpen);
        }}
      >
        <span className="sr-only">{t('language.label')}: </span>
        {LANGUAGE_NAMES[shown]}
        <ChevronDown className={`ml-auto size-4 text-muted ${isOpen ? 'rotate-180' : ''}`} />
      </MenuItem>
      {isOpen && (
        <MenuChoice
          label={t('language.label')}
          value={values.language as SiteLanguage | ''}
          onChange={(language) => save({ language })}
          options={[{ value: '', label: t('language.browser') }, ...LANGUAGE_OPTIONS]}
        />
      )}
    </>
  );
}
