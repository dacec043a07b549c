import { formatNumber } from '../locales/format.ts';

export const formatPercent = (percent: number): string =>
  formatNumber(percent / 100, { style: 'percent', maximumFractionDigits: 1 });
