import english from '../locales/en/room.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('room', english);
