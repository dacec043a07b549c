import english from '../locales/en/brands.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('brands', english);
