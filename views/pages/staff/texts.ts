import english from '../../locales/en/editor.json';
import { defineTexts } from '../../locales/texts.ts';

export const t = defineTexts('editor', english);
