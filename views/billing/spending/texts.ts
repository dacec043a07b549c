import english from '../../locales/en/spending.json';
import { defineTexts } from '../../locales/texts.ts';

export const t = defineTexts('spending', english);
