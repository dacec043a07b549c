import english from '../locales/en/ledger.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('ledger', english);
