import english from '../../locales/en/swipe.json';
import { defineTexts } from '../../locales/texts.ts';

export const t = defineTexts('swipe', english);
