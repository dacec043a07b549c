import english from '../locales/en/ui.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('ui', english);
