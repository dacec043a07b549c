import english from '../locales/en/media.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('media', english);
