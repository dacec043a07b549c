import { openPhrasebook, type Phrases, type Reword } from '#protocol/languages/phrasebook.ts';
import de from '#protocol/languages/phrases/de.json' with { type: 'json' };
import es from '#protocol/languages/phrases/es.json' with { type: 'json' };
import fr from '#protocol/languages/phrases/fr.json' with { type: 'json' };
import it from '#protocol/languages/phrases/it.json' with { type: 'json' };
import nl from '#protocol/languages/phrases/nl.json' with { type: 'json' };
import type { SiteLanguage } from '#protocol/languages/rules.ts';

const PHRASES: Record<SiteLanguage, Phrases> = { en: {}, de, es, fr, it, nl };
const opened: Partial<Record<SiteLanguage, Reword>> = {};

/** Translates phrases for what leaves the site: mail, push and text messages. */
export const inLanguage = (language: SiteLanguage, english: string): string =>
  (opened[language] ??= openPhrasebook(language, PHRASES[language]))(english);
