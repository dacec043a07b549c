import english from '../locales/en/cam2cam.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('cam2cam', english);
