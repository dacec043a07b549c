import english from '../locales/en/apps.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('apps', english);
