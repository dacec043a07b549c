import english from '../locales/en/orders.json';
import { defineTexts } from '../locales/texts.ts';

export const t = defineTexts('orders', english);
