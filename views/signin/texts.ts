import english from '../locales/en/signin.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('signin', english);
