import english from '../../locales/en/broadcast.json';
import { defineTexts } from '../../locales/texts.ts';

export const t = defineTexts('broadcast', english);
