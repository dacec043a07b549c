import english from '../locales/en/tracking.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('tracking', english);
