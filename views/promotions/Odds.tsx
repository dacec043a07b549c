import type { ReactElement } from 'react';
import type { Prize } from '#protocol/promotions/routes.ts';
import { formatNumber } from '../locales/format.ts';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';

export function chanceOf({ weight }: Prize, prizes: Prize[]): string {
  const total = prizes.reduce((sum, prize) => sum + prize.weight, 0);
  return formatNumber(weight / total || 0, { style: 'percent', maximumSignificantDigits: 3 });
}

export function Odds({ prizes }: { prizes: Prize[] }): ReactElement {
  return (
    <ul aria-label={t('wheel.odds')} className="grid grid-cols-3 gap-2 text-sm">
      {[...prizes]
        .sort((a, b) => b.tokens - a.tokens)
        .map((prize, index) => (
          <li
            key={index}
            className="flex items-center justify-between gap-1 rounded-control bg-soft px-2.5 py-1.5"
          >
            <TokenAmount amount={prize.tokens} />
            <span className="text-muted tabular-nums">{chanceOf(prize, prizes)}</span>
          </li>
        ))}
    </ul>
  );
}
