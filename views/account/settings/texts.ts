import english from '../../locales/en/settings.json';
import { defineTexts } from '../../locales/texts.ts';

export const t = defineTexts('settings', english);
