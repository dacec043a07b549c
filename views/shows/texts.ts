import english from '../locales/en/shows.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('shows', english);
