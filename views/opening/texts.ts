import english from '../locales/en/opening.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('opening', english);
