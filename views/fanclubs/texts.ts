import english from '../locales/en/fanclubs.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('fanclubs', english);
