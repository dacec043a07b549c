import english from '../locales/en/verification.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('verification', english);
