import english from '../locales/en/discover.json';
import { defineTexts } from '../locales/texts.ts';

/** Whatever the home page does not need at once. */
export const t = defineTexts('discover', english);
