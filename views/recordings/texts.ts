import english from '../locales/en/recordings.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('recordings', english);
