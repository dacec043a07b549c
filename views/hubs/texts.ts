import english from '../locales/en/hubs.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('hubs', english);
