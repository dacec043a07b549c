import english from '../locales/en/stream.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('stream', english);
