import english from '../locales/en/diagnostics.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('diagnostics', english);
