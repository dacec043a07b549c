import english from '../locales/en/billing.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('billing', english);
