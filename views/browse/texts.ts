import english from '../locales/en/browse.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('browse', english);
