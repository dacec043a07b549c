import english from '../../locales/en/packs.json';
import { defineTexts } from '../../locales/texts.ts';

export const t = defineTexts('packs', english);
