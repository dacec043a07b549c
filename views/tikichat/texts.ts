import english from '../locales/en/tikichat.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('tikichat', english);
