import english from '../locales/en/toys.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('toys', english);
