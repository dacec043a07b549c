import english from '../locales/en/ai.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('ai', english);
