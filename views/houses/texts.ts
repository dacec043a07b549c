import english from '../locales/en/houses.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('houses', english);
