import { formatNumber } from '../locales/format.ts';

export const formatDollars = (amount: number): string =>
  formatNumber(amount, { style: 'currency', currency: 'USD' });
