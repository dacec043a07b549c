import english from '../locales/en/studios.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('studios', english);
