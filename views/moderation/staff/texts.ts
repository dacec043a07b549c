import english from '../../locales/en/safety.json';
import { defineTexts } from '../../locales/texts.ts';

export const t = defineTexts('safety', english);
