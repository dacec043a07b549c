import english from '../../locales/en/catalogue.json';
import { defineTexts } from '../../locales/texts.ts';

export const t = defineTexts('catalogue', english);
