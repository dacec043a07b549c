import english from '../locales/en/together.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('together', english);
