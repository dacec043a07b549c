import english from '../locales/en/account.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('account', english);
