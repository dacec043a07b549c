import english from '../locales/en/tips.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('tips', english);
