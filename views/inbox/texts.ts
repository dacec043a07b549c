import english from '../locales/en/inbox.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('inbox', english);
