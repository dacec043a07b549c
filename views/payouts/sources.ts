import { SPEND_TYPES } from '#protocol/ledger/sources.ts';
import type { EarningDay } from '#protocol/payouts/records.ts';
import { t } from './texts.ts';

const NAMED = [
  ...SPEND_TYPES,
  'adjustment',
  'spend_refund',
  'commission',
  'commission_reversed',
] as const;

/** The largest sources each get one. The rest share the last. */
const FILLS = ['bg-accent', 'bg-info', 'bg-success', 'bg-live', 'bg-line-strong'];

export interface Source {
  type: string;
  name: string;
  tokens: number;
  fill: string;
}

export const sumOfTokens = (rows: { tokens: number }[]): number =>
  rows.reduce((sum, row) => sum + row.tokens, 0);

/** Largest first. */
export function sourcesOf(rows: EarningDay[]): Source[] {
  return [...new Set(rows.map((row) => row.type))]
    .map((type) => ({ type, tokens: sumOfTokens(rows.filter((row) => row.type === type)) }))
    .sort((a, b) => b.tokens - a.tokens)
    .map((source, rank) => {
      const known = NAMED.find((type) => type === source.type);
      return {
        ...source,
        name: known ? t(`sources.${known}`) : source.type,
        fill: FILLS[Math.min(rank, FILLS.length - 1)] ?? '',
      };
    });
}
