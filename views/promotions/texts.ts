import english from '../locales/en/promotions.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('promotions', english);
