import english from '../locales/en/affiliates.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('affiliates', english);
