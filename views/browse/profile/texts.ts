import english from '../../locales/en/profile.json';
import { defineTexts } from '../../locales/texts.ts';

export const t = defineTexts('profile', english);
