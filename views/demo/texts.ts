import english from '../locales/en/demo.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('demo', english);
