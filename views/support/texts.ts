import english from '../locales/en/support.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('support', english);
