import english from '../locales/en/notifications.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('notifications', english);
