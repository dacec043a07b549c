import english from '../locales/en/finance.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('finance', english);
