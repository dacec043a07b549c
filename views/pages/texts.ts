import english from '../locales/en/pages.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('pages', english);
