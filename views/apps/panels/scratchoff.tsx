import { Gift, Sparkles, X } from 'lucide-react';
import { prizesLeft, scratchoff } from '#protocol/apps/catalogue/scratchoff.ts';
import { TokenAmount } from '../../ui/TokenAmount.tsx';
import { defineLook } from '../look.ts';
import { LastPlay, Odds } from '../parts.tsx';
import { t } from '../texts.ts';

const CARD = 'grid h-11 place-items-center rounded-lg text-xs';

export default defineLook(
  scratchoff,
  Sparkles,
  function Scratchoff({
    settings: { price, prizes },
    state: { board, cards, last },
    options,
    onPick,
  }) {
    const left = prizesLeft(prizes, cards);
    return (
      <>
        <div key={board} className="grid grid-cols-4 gap-1.5">
          {cards.map((found, card) => {
            const option = options.find(({ choice }) => choice === `${board}.${card}`);
            const prize = found === null ? undefined : prizes[found];
            const Icon = prize ? Gift : X;
            return option ? (
              <button
                key={card}
                type="button"
                aria-label={option.label}
                disabled={!onPick}
                onClick={() => onPick?.(option)}
                className={`${CARD} bg-linear-to-br from-zinc-200 via-zinc-400 to-zinc-200 text-black transition enabled:cursor-pointer enabled:hover:brightness-110`}
              >
                <TokenAmount amount={price} />
              </button>
            ) : (
              <div
                key={card}
                className={`${CARD} animate-rise ${prize ? 'bg-accent-soft text-accent-ink' : 'bg-soft text-muted'}`}
              >
                <Icon
                  role="img"
                  aria-label={prize?.label ?? t('panel.nothing')}
                  className="size-5"
                />
              </div>
            );
          })}
        </div>
        <LastPlay last={last} prize={last ? prizes[last.prize]?.label : undefined} afterMs={200} />
        <Odds
          chances={prizes.map((prize, index) => {
            const count = left[index] ?? 0;
            return { ...prize, chance: count / options.length, mark: t('panel.left', { count }) };
          })}
        />
      </>
    );
  },
);
