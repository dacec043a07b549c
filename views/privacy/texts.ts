import english from '../locales/en/privacy.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('privacy', english);
