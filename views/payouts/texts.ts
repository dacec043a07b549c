import english from '../locales/en/payouts.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('payouts', english);
