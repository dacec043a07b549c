import english from '../locales/en/mailings.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('mailings', english);
