import english from '../locales/en/overview.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('overview', english);
