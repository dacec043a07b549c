import english from '../locales/en/versus.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('versus', english);
