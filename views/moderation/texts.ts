import english from '../locales/en/moderation.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('moderation', english);
