import english from '../locales/en/shell.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('shell', english);
