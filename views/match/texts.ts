import dates from '../locales/en/speeddate.json';
import english from '../locales/en/tikichat.json';
import { defineTexts } from '../locales/texts.ts';

/** Tikichat's texts, and those that speed date shares. */
export const t = defineTexts('tikichat', english);
export const dateText = defineTexts('speeddate', dates);
