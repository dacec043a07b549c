import { Languages } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SiteLanguage } from '#protocol/languages/rules.ts';
import { t } from '../shell/texts.ts';
import { useSettings } from '../shell/useSettings.ts';
import { LANGUAGE_OPTIONS } from './choices.ts';
import { useLanguage } from './language.ts';

/** The language picker of the footer. */
export function LanguageSelect(): ReactElement {
  const { values, save } = useSettings();
  const shown = useLanguage();
  return (
    <span className="mt-2 flex items-center gap-2">
      <Languages className="size-4" />
      <select
        aria-label={t('language.site')}
        value={values.language || shown}
        onChange={({ target }) => save({ language: target.value as SiteLanguage })}
        className="h-10 cursor-pointer rounded-control border border-line-strong bg-surface px-2 text-ink"
      >
        {LANGUAGE_OPTIONS.map(({ value, label }) => (
          <option key={value} value={value} lang={value}>
            {label}
          </option>
        ))}
      </select>
    </span>
  );
}
